from ..speech import TAG_IN_DASHES, Speech
from ..speech.letters import LetterForms, LetterWords

_LETTERS = LetterWords(
    dear="(?:mi )?(?:querid[oa]s?|estimad[oa]s?|distinguid[oa]s?|apreciad[oa]s?)",
    greetings="hola|buenos días|buenas(?: tardes| noches)?",
    nobody="a tod[oa]s|tod[oa]s|equipo|señor[ea]s|compañer[oa]s|colegas|amig[oa]s|clientes|señora?(?=[,:])",
    formal="atentamente|cordialmente|saludo|abrazo",
    thanks="(?:muchas )?gracias",
    closings="(?:muy |le saluda )?(?:atentamente|cordialmente)"
    "|(?:un |reciba un )?(?:cordial |fuerte )?(?:saludo|abrazo)s?(?: cordial(?:es)?)?"
    "|(?:un )?besos?|con cariño|hasta pronto",
    sender="de",
    recipient="para",
    other_fields="cc|cco|asunto|fecha|enviado(?: el)?",
    on="El",
    wrote="escribió",
    conjunction="y",
    titles="Sra?|Srta|Dra?|[Ss]eñora?|[Dd]on|[Dd]oña",
    no_names="Yo|Sí|No|Bueno|Gracias|Perdón|Pues",
    jobs="Directora?|Jef[ea]|Gerente|Responsable|Departamento|Tel|Enviado",
    i_or_you="[Yy]o|[Mm]e|[Tt]e|mi|tu|usted",
    whole_salutations="a quien corresponda|muy señor(?:es)? míos?",
)
SPEECH = Speech(
    guillemets=True,
    dashes=TAG_IN_DASHES,
    tag_verbs="dijo dije dice decía respondió contestó añadió agregó exclamó murmuró susurró replicó repuso "
    "declaró explicó afirmó aseguró señaló insistió",
    verbs="comentar subrayar precisar apuntar sostener admitir reconocer concluir opinar contar suspirar continuar",
    answering_verbs="responder contestar replicar reponer interrumpir",
    continuing_verbs="añadir agregar continuar proseguir",
    naming_words="llamar titular denominar apodar título palabra término",
    citing="según",
    towards="a",
    aiming="a hacia",
    other_labels="nota aviso atención consejo paso ejemplo fecha hora lugar título tema asunto asistentes "
    "participantes decisión resumen fuente foto imagen figura tabla capítulo ingredientes error",
    after_plural_you="todos todas dos tres",
    letter_cues=_LETTERS.cues(),
    letter_parts=LetterForms(_LETTERS).parts,
)
