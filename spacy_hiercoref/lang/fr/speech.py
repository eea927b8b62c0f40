from ..speech import TAG_IN_COMMAS, Speech

SPEECH = Speech(
    guillemets=True,
    dashes=TAG_IN_COMMAS,
    tag_verbs="dit disait fit demanda demandait demandai répondit répond répondait répliqua reprit reprend ajouta "
    "ajoute cria criait écria écrie exclama murmura murmurait déclara expliqua explique affirme affirma précise "
    "souligne poursuivit poursuit continua répéta répétait soupira lança interrompit balbutia pensa songea conclut",
    before_tag_verbs="lui leur me nous se s'",
    verbs="assurer confier indiquer raconter poursuivre conclure lancer soupirer chuchoter exclamer avouer insister",
    answering_verbs="répondre répliquer rétorquer interrompre",
    continuing_verbs="ajouter continuer poursuivre reprendre",
    naming_words="appeler nommer intituler surnommer titre mot terme",
    citing="selon",
    towards="à",
    aiming="à vers",
    other_labels="note remarque attention conseil étape exemple date heure lieu titre sujet objet participants "
    "présents absents décision résumé source photo image figure tableau chapitre ingrédients erreur",
    after_plural_you="tous toutes deux trois autres",
)
