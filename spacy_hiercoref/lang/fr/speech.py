from ..speech import TAG_IN_COMMAS, Speech
from ..speech.letters import LetterForms, LetterWords

_LETTERS = LetterWords(
    dear="(?:mon |ma |mes )?(?:chers?|chères?)",
    greetings="bonjour|bonsoir|salut|coucou",
    nobody="à tou(?:te)?s|tous|collègues|amis|parents|équipe|(?:madame|monsieur)(?=,)",
    formal="cordialement|salutations|sentiments|considération|respectueusement",
    thanks="merci(?: beaucoup| d['’]avance| encore)?",
    closings=r"(?:bien |très )?(?:cordialement|amicalement|sincèrement|respectueusement|affectueusement)|amitiés|bises"
    r"|bisous|bien à (?:vous|toi)|à bientôt|bonne journée|(?:meilleures |sincères )?salutations(?: distinguées)?"
    r"|(?:veuillez|je vous prie|recevez) [^.\f]{1,120}(?:salutations|sentiments|considération)[^.\n]{0,30}",
    sender="de",
    recipient="à|pour",
    other_fields="cc|cci|objet|date|envoyé",
    on="Le",
    wrote="a écrit",
    conjunction="et",
    titles="Monsieur|Madame|Mme|Mlle|M|Dr|Docteur|Maître",
    no_names="Je|Oui|Non|Bon|Merci|Pardon|Alors",
    jobs="Direct(?:eur|rice)|Responsable|Service|Présidente?|Tél|Envoyé|Je",
    i_or_you="[Jj]e|[Jj]['’]\\w+|vous|tu|votre",
    whole_salutations="madame(?:, monsieur)?|monsieur|mesdames, messieurs",
)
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
    letter_cues=_LETTERS.cues(),
    letter_parts=LetterForms(_LETTERS).parts,
)
