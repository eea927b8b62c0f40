"""The closed classes of Spanish words."""

from ..concord import make_words, read_pronouns

READINGS = read_pronouns("""
I subject mf: yo
I object mf: me conmigo
I object mf PRON: mí
I possessive mf: mi mis mío mía míos mías
we subject MF: nosotros nosotras
we object MF: nos
we possessive MF: nuestro nuestra nuestros nuestras
you subject mf PRON: tú vos
you object mf PRON: te ti contigo
you possessive mf: tu tus tuyo tuya
you subject mfMF: usted ustedes vosotros vosotras
you object MF PRON: os
you possessive MF: vuestro vuestra vuestros vuestras
he subject m PRON: él
he object m PRON: lo
she subject f: ella
she object f PRON: la
it object mf: le
it possessive mfMF: su sus suyo suya suyos suyas
they subject M: ellos
they subject F: ellas
they object M PRON: los
they object F PRON: las
they object MF: les
this reflexive mfMF PRON: que donde cuando
this reflexive mf: quien cual
this reflexive MF: quienes cuales
this reflexive mfMF: donde cuyo cuya cuyos cuyas
this subject m PRON: éste ése aquél
this subject f PRON: ésta ésa aquélla
this subject n: esto eso ello aquello
these subject M PRON: éstos ésos aquéllos
these subject F PRON: éstas ésas aquéllas
""")
_KINDS = {
    "definite article": "el la los las del al",
    "demonstrative": "este esta estos estas ese esa esos esas aquel aquella dicho dicha",
    "indefinite article": "un una unos unas",
    "quantifier": "algún alguna algunos algunas varios varias muchos muchas pocos cada todo toda todos todas ambos "
    "ambas otro otra otros otras cualquier",
    "negative": "ningún ninguna ninguno nada nadie",
    "indefinite pronoun": "alguien algo",
    "relative word": "que quien quienes cual cuales cuyo",
    "male noun": "hombre chico muchacho niño padre hijo hermano tío sobrino marido esposo abuelo nieto novio viudo "
    "rey príncipe duque conde emperador monje",
    "female noun": "mujer chica muchacha niña madre mamá hija hermana tía sobrina esposa abuela nieta novia viuda "
    "reina princesa duquesa condesa emperatriz monja dama",
    "name suffix": "jr ii iii iv",
    "company suffix": "s.a. sa s.l. inc ltd",
    "partitive": "parte mayoría grupo mitad tercio resto serie número docena centenar tipo",
    "speech verb": "decir preguntar responder contestar añadir agregar gritar exclamar murmurar declarar explicar "
    "afirmar anunciar asegurar señalar indicar destacar manifestar advertir recordar escribir pensar",
    "copula": "ser es son era eran fue estar",
    "raising verb": "parecer resultar ocurrir",
    "weather or hour": "llover llueve llovía nevar nieva granizar amanecer anochecer hay frío calor",
    "genitive adposition": "de del",
    "naming": "llamado denominado conocido",
    "contrast": "mismo otro nuevo próximo último primero segundo",
}
_TITLES = {
    "Mr": "señor sr",
    "a man's title": "don",
    "Mrs": "señora sra",
    "Miss": "señorita srta",
    "a woman's title": "doña",
    "a rank": "dr dra doctor doctora profesor profesora presidente presidenta ministro ministra alcalde alcaldesa "
    "capitán coronel",
}
_CUES = {
    "a firm does": "adquirir fusionar fabricar producir emplear operar comercializar suministrar exportar lanzar "
    "facturar cotizar",
    "is done to a firm": "fundar crear adquirir vender liquidar disolver nacionalizar privatizar dirigir",
    "a firm has": "consejero fundador fundadora directivo acción accionista facturación beneficio sede filial "
    "empleado trabajador plantilla cliente producto portavoz fábrica planta sucursal quiebra",
    "a person does": "casar morir sonreír reír llorar suspirar susurrar dormir sentar comer beber amar odiar pensar "
    "estudiar vivir nacer",
    "is done to a person": "contratar despedir nombrar elegir detener besar abrazar herir matar",
    "a person has": "mujer esposa marido madre padre hijo hija hermano hermana amigo amiga cara ojo mano pelo voz "
    "cumpleaños muerte carrera infancia",
    "a thing is or does": "caro cara barato barata roto rota averiado averiada defectuoso defectuosa impermeable "
    "cerrado cerrada vacío vacía delicioso deliciosa práctico válido costar funcionar contener durar gotear romper "
    "reparar arreglar comprar construir abrir leer comer beber instalar firmar",
    "an animal does": "ladrar ronronear maullar gruñir relinchar aullar pastar lamer olfatear morder",
    "names a firm": "empresa compañía firma grupo sociedad fabricante productora proveedor operadora banco entidad "
    "aseguradora cadena editorial aerolínea multinacional constructora marca",
    "is caused by its object": "agradecer felicitar culpar castigar despedir regañar criticar admirar envidiar "
    "premiar temer odiar amar respetar consolar ayudar",
    "is caused by its subject": "disculpar molestar divertir aburrir decepcionar asustar impresionar sorprender "
    "preocupar ofender llamar mentir engañar traicionar",
}
WORDS = make_words(
    READINGS,
    _KINDS,
    _TITLES,
    cues=_CUES,
    because="porque",
    leading_on=frozenset("el la los las un una de del y o pero a al en con por para que es".split()),
    things_are_he_or_she=True,
)
