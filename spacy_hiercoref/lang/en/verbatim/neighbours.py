"""The commonest words of English, and of other languages that are written in its letters."""

from spacy.lang.en.stop_words import STOP_WORDS

SHARED_WORDS = frozenset(
    """a also am an as at be but do for go had has he her hers him his i in is it its just me my no of on or over per
    see she so ten to under us via was we will wo""".split()
)
OWN_WORDS = (frozenset(STOP_WORDS) - SHARED_WORDS) | frozenset(
    "said gon gonna wanna ai shall ought whilst unto thee thou thy hath till yeah okay nt lol omg idk btw ur".split()
)
_BY_LANGUAGE = {
    "Spanish, Catalan and Portuguese": """el la los las del al una unos que qué y en por para su sus se lo le les
    mi tu te yo ya hoy muy más pero como cómo cuando donde porque es está este esta esto eso nunca nada todo sido dicho
    hecho visto ayer aquí también sí els amb és avui molt aquest què uma não com dos das ele ela você são foi""",
    "French and Italian": """de du des un une et est je il elle nous vous ils dans avec pas qui sur au aux ce cette mais
    très di che è non sono gli della questo ho""",
    "German": """der das dem ein eine einen und ist sind nicht ich er sie wir ihr mit von zu auf aus für auch sich wie
    aber oder wenn noch schon nur hier bitte komm kommt gib mal doch lange hin mir dir dich ihn ihm über immer""",
    "Dutch and Frisian": "het een niet ik jij hij zij wij zijn dat voor naar maar ook wel heb heeft nog yn",
    "Norwegian, Danish, Swedish and Icelandic": """og jeg ikke det han hun vi på til av af som har var vil kan skal ble
    blev fra om seg sig meg mig deg hva hvad hvor hver når nå nu så å bor kom kommer noe noget også hos ved etter efter
    och jag inte är att ég ekki það""",
    "Finnish and Estonian": "ja ei ovat olivat eivät oli että mutta hän minä sinä kun ole myös kanssa nyt siellä",
    "Turkish and Kurdish": "bir ve bu için ile çok gün şey zaman değil ama gibi daha biz sabah yıl yok ez ji û",
    "Polish, Czech and Baltic": "nie się jest że jak jsem na ir kā tas",
    "Indonesian, Tagalog, Swahili and Maori": "yang tidak saya ini itu ang ng mga ako kwa te nga ngā ki ko kei tēnei",
    "Latin": "sunt cum quod quae enim atque erat esse rebus",
    "Chinese and Japanese": "ni ta shi bu xihuan watashi desu ga",
}
FOREIGN_WORDS = frozenset(" ".join(_BY_LANGUAGE.values()).split()) - OWN_WORDS
