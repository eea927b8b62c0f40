"""Closed classes of words. A word's kind is the first list that holds it."""

WORD_KINDS = {
    "other": "",
    "the": "the",
    "demonstrative": "this that these those",
    "a": "a an another",
    "quantifier": "some any many several few much most more each every all both either neither other such",
    "negative": "no none nothing nobody",
    "indefinite pronoun": "someone somebody anyone anybody everyone everybody something anything everything",
    "wh-word": "who whom whose which what whoever whatever whichever",
    "male title": "mr mr. mister sir lord monsieur herr senor signor",
    "female title": "mrs mrs. ms ms. miss madam madame mademoiselle dame lady frau senora signora mme mme.",
    "title": "dr dr. doctor prof prof. professor president senator sen. rep. gov. governor judge justice captain capt. "
    "colonel col. general gen. lieutenant lt. sergeant sgt. rev. reverend mayor minister secretary coach officer",
    "male noun": "man boy gentleman guy lad father dad daddy papa son brother uncle nephew husband grandfather grandpa "
    "grandson stepfather stepson boyfriend fiance widower bridegroom groom king prince duke earl baron emperor monk "
    "pope chap dude bachelor businessman spokesman policeman nobleman clergyman squire "
    "godfather patriarch sultan tsar friar abbot schoolboy stallion bull rooster stag tomcat",
    "female noun": "woman girl gal lass mother mom mum mommy mummy mama mamma daughter sister aunt auntie niece wife "
    "grandmother grandma granny granddaughter stepmother stepdaughter girlfriend fiancee widow bride queen princess "
    "duchess countess baroness empress nun mistress maid maiden actress waitress hostess heiress goddess governess "
    "heroine businesswoman spokeswoman chairwoman policewoman congresswoman landlady housewife godmother matriarch "
    "abbess schoolgirl spinster ballerina matron mare cow hen ewe doe lioness tigress",
    "name suffix": "jr jr. sr sr. ii iii iv esq esq.",
    "company suffix": "inc inc. corp corp. co co. ltd ltd. llc plc gmbh corporation incorporated limited",
    "partitive": "lot lots part number couple pair group majority minority half third quarter percent rest bunch kind "
    "sort type dozen dozens hundreds thousands millions piece portion plenty handful series set range variety one",
    "speech verb": "say tell ask reply answer add cry shout whisper exclaim remark continue write explain note state "
    "declare announce argue claim insist murmur mutter observe respond recall admit call repeat think suggest warn "
    "comment inquire demand sigh laugh scream yell snap protest interrupt retort conclude report promise complain",
    "be": "be is are was were been being am 're 'm",
    "raising verb": "seem appear happen turn become take look feel matter",
    "weather or hour": "rain snow drizzle hail thunder pour sunny cloudy windy foggy rainy chilly freezing late early "
    "dark noon midnight o'clock",
    "of": "of",
    "naming": "named called known",
    "contrast": "same other new next last first second former latter different similar",
    "double quote": "\" `` '' « » „",
    "single quote": "'",
    "colon": ":",
}
KIND = {name: number for number, name in enumerate(WORD_KINDS)}
KIND |= {
    "definite article": KIND["the"],
    "indefinite article": KIND["a"],
    "copula": KIND["be"],
    "genitive adposition": KIND["of"],
    "relative word": KIND["wh-word"],
}
KIND_OF_WORD = {word: KIND[name] for name, words in reversed(WORD_KINDS.items()) for word in words.split()}
# Taggers take these for the first word of a name: "Dearest Jane".
ENDEARMENTS = frozenset("dear dearest darling poor sweet beloved oh hi hey hello thanks".split())
