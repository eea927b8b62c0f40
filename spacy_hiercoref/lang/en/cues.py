"""Lemmas that say what kind of thing a mention is, or which of two a pronoun means. A word may be in several lists."""

CUES = {
    "a firm does": "acquire merge manufacture employ headquarter operate specialize specialise supply ship launch "
    "unveil expand recall license outsource export trade rebrand relocate compete",
    "is done to a firm": "found founded co-found cofound incorporate acquire buy sell establish launch list delist "
    "liquidate dissolve headquarter base own run merge nationalize privatize rebrand register start create spin join "
    "develop",
    "a firm has": "ceo founder cofounder co-founder chairman president director executive board share stock "
    "shareholder revenue profit earnings headquarters subsidiary employee staff customer product spokesman "
    "spokeswoman spokesperson factory office branch website platform logo acquisition takeover liquidation "
    "bankruptcy receivership administration valuation investor",
    "a person does": "marry die smile laugh cry sigh nod whisper graduate retire resign sleep wake sit walk eat drink "
    "love hate feel think wonder remember study teach found founded invent write grow blush shrug",
    "is done to a person": "bear marry hire fire appoint elect arrest interview kiss hug educate knight promote "
    "injure kill bury",
    "a person has": "wife husband mother father son daughter brother sister child friend face eye hand hair voice "
    "birthday death career childhood life",
    "an animal does": "bark purr meow mew growl neigh whinny bleat moo chirp squawk howl roar hiss graze chew gnaw "
    "nibble lick sniff wag eat drink bite peck gallop trot pounce scurry hop crawl sleep yawn swim whine whimper "
    "snarl limp hunt breathe flap burrow hatch",
    "names a firm": "company firm business group corporation startup start-up lender bank insurer retailer carmaker "
    "automaker drugmaker chipmaker steelmaker planemaker maker manufacturer producer supplier operator developer "
    "provider publisher broadcaster airline carrier miner brewer grocer utility conglomerate giant chain brand "
    "contractor distributor refiner builder homebuilder broker brokerage consultancy vendor charity multinational",
    "is caused by its object": "thank praise blame punish fire sack dismiss scold criticize criticise admire envy "
    "congratulate reward sue hire promote fear hate love like dislike pity respect trust distrust despise resent "
    "arrest fine comfort help applaud reprimand suspend expel adore appreciate value mock rebuke report avoid",
    "is caused by its subject": "apologize apologise annoy amaze amuse bore charm confess disappoint frighten impress "
    "irritate scare surprise upset worry anger astonish delight fascinate inspire offend phone call telephone lie "
    "deceive cheat beg betray disturb infuriate shock",
    "asks who": "who somebody someone anybody anyone",
}
