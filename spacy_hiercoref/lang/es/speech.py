from ..speech import TAG_IN_DASHES, Speech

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
)
