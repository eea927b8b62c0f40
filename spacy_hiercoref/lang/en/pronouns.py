"""English pronouns, and what each says about its referent."""

from ..pronouns import HE, IT, SHE, SUBJECT, THESE, THEY, THIS, WE, YOU, I, Pronoun

# Subject, object, possessive and reflexive forms. The tag tells the two uses of "her" apart.
_FORMS = {
    I: ("i", "me", "my mine", "myself"),
    WE: ("we", "us", "our ours", "ourselves ourself"),
    YOU: ("you ye thou y'all ya u", "thee", "your yours thy thine ur", "yourself yourselves thyself"),
    HE: ("he", "him", "his", "himself"),
    SHE: ("she", "her", "hers", "herself"),
    IT: ("it", "", "its", "itself"),
    THEY: ("they", "them 'em em", "their theirs", "themselves themself"),
    THIS: ("this that", "", "", ""),
    THESE: ("these those", "", "", ""),
}
PRONOUNS = {
    word: Pronoun(pronoun_class, case)
    for pronoun_class, forms in _FORMS.items()
    for case, words in enumerate(forms, SUBJECT)
    for word in words.split()
}
