"""Some of the commonest words of the languages that are written in Latin letters."""

_BY_LANGUAGE = {
    "English": """the and of to with that this you your she they them their his my are were have not but from what who
    which would it be been how when there""",
    "Spanish, Catalan and Portuguese": """el la los las del al una unos que qué y en por para su sus se lo le les
    mi tu te yo ya hoy muy más pero como cómo cuando donde porque es está este esta esto eso nunca nada todo sido dicho
    hecho visto ayer aquí también sí els amb és avui molt aquest què uma não com dos das ele ela você são foi
    hola gracias ellos ellas nosotros usted ustedes""",
    "French and Italian": """de du des un une et est je il elle nous vous ils dans avec pas qui sur au aux ce cette mais
    très di che è non sono gli della questo ho""",
    "German": """der das dem ein eine einen und ist sind nicht ich er sie wir ihr mit von zu auf aus für auch sich wie
    aber oder wenn noch schon nur hier bitte komm kommt gib mal doch lange hin mir dir dich ihn ihm über immer alles
    damit""",
    "Dutch and Frisian": "het een niet ik jij hij zij wij zijn dat voor naar maar ook wel heb heeft nog yn",
    "Norwegian, Danish, Swedish and Icelandic": """og jeg ikke det han hun vi på til av af som har var vil kan skal ble
    blev fra om seg sig meg mig deg hva hvad hvor hver når nå nu så å bor kom kommer noe noget også hos ved etter efter
    och jag inte är att ég ekki það velkommen takk tak hei hej""",
    "Finnish and Estonian": "ja ei ovat olivat eivät oli että mutta hän minä sinä kun ole myös kanssa nyt siellä",
    "Turkish and Kurdish": "bir ve bu için ile çok gün şey zaman değil ama gibi daha biz sabah yıl yok ez ji û",
    "Polish, Czech and Baltic": "nie się jest że jak jsem na ir kā tas",
    "Indonesian, Tagalog, Swahili and Maori": "yang tidak saya ini itu ang ng mga ako kwa te nga ngā ki ko kei tēnei",
    "Latin": "sunt cum quod quae enim atque erat esse rebus",
    "Chinese and Japanese": "ni ta shi bu xihuan watashi desu ga",
}
COMMON_WORDS = frozenset(" ".join(_BY_LANGUAGE.values()).split())
