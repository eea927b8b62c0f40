"""Puts chats together from the parts in families.txt, in the notation of the written ones."""

import re
from collections.abc import Iterator
from pathlib import Path
from random import Random

Family = dict[str, list[str]]

SYLLABLES = "al bor cal dra el fen gar hal is jun kor lum mar nov or pel quin ros sel tor ul ven wil zan".split()
ENDINGS = "a o ex is ia on um ix en ora ello wick ford ly io".split()
SECOND_WORDS = "Pro Max One Go Plus Air Mini Classic Prime Edge Studio 2 5 300 S Flex Home Court House Park".split()
TITLE_WORDS = "Silent Winter Broken Golden Last Hidden River Garden Crown Harbor Letters Orchard Signal Empire".split()
PEOPLE = {
    "she": "Alice Beatriz Chloe Deborah Fatima Grace Hannah Irene Julia Keiko Laura Monica Nina Olivia Rosa".split(),
    "he": "Adam Bruno Carlos David Edward Felix George Hassan Ivan James Kenji Luis Martin Omar Robert".split(),
}
ORDINALS = "first second third fourth fifth".split()
REQUESTS = """What's a good NOUN PURPOSE? | Can you recommend a NOUN PURPOSE? | I'm looking for a NOUN PURPOSE.
| best NOUNS PURPOSE | Which NOUN should I choose PURPOSE? | Suggest some NOUNS PURPOSE. | I need a NOUN PURPOSE, any
thoughts? | What NOUNS are there PURPOSE? | Help me pick a NOUN PURPOSE."""
DOUBTS = """Is THING a good NOUN PURPOSE? | I was thinking of THING PURPOSE. Thoughts? | Would THING work PURPOSE?
| A friend suggested THING PURPOSE. Is that wise? | Should I go with THING PURPOSE? | is THING ok PURPOSE"""
INTRODUCTIONS = """Here are some NOUNS to consider: | A few NOUNS stand out: | These are the main choices:
| It depends on your priorities. | I'd shortlist the following: | Sure. Popular NOUNS PURPOSE include:"""
CLOSINGS = """Let me know if you'd like more details. | Your choice depends on your budget and needs. | Hope that helps!
| Prices and availability vary, so check before deciding. | Do you want a closer comparison? | | |"""
PRAISE = """I'd go with THING, which FACT. | A better choice is THING. It FACT. | Try THING instead: it FACT.
| THING is the one to get, as it FACT. | Consider THING, since it FACT. | Most people are happier with THING.
| My suggestion would be THING. | You'd be better off with THING, which FACT. | Stick to THING, because it FACT.
| Experts generally recommend THING. | THING is a much safer bet and FACT. | Opt for THING if you can."""
BLAME = """Avoid THING, which FAULT. | I wouldn't choose THING, because it FAULT. | Unfortunately, THING FAULT.
| THING isn't a good fit, as it FAULT. | Steer clear of THING: it FAULT. | Don't bother with THING.
| THING is not recommended, since it FAULT. | Be careful with THING, which FAULT. | I'd advise against THING."""
APPROVAL = """Yes, THING is a solid choice. It FACT. | Sure. THING FACT and FACT. | That should work: THING FACT.
| Good pick. It FACT, and it FACT. | Yes. THING FACT."""
ASIDES = "Unlike THING, it FACT. | It beats THING, which FAULT. | Just don't confuse it with THING. | | "
LATE = """If that isn't enough, try THING. | When you're ready, have a look at THING, a NOUN that FACT.
| Failing all that, there is a NOUN called THING. | Overall, the simplest answer is THING. It FACT.
| For your situation, though, I would start with THING. | One NOUN that ticks all these boxes is THING."""
REASONS = """This saves a lot of trouble later | Many people skip this step and regret it | It takes only a few minutes
| Small differences add up over a year | Needs vary a great deal from person to person | Write down what you find
| The cheapest route is rarely the best in the long run | Friends and colleagues are a useful source of advice"""
REFERRALS = """If you need more help, ask PERSON, our ROLE. | The person to talk to is PERSON. | PERSON, the ROLE, can
advise you further. | All of this is handled by PERSON. | You can get a second opinion from PERSON, a ROLE."""
ROLES = "specialist | adviser | manager | consultant | head of support | coordinator | buyer"
ABOUT_PERSON = """How can I reach OBJECT? | Where is SUBJECT based? | What's OWNER email address? | Is SUBJECT available
today? | Can I book a meeting with OBJECT? | What are OWNER qualifications? | Does SUBJECT charge?"""
LOOKUPS = "Tell me about THING. | What is THING? | Describe THING. | I keep hearing about THING. | Is THING any good?"
SHIFTS = "And THING? | What about THING? | How about THING? | Now tell me about THING. | Someone also mentioned THING."
JOINTLY = """Can you compare THEM? | What's the difference between THEM? | Are THEY equally good? | Can I try THEM?
| How do THEY differ? | Can I combine THEM? | How much do THEY cost? | Where can I find THEM?
| Do THEY work well together? | Is it a bad idea to have THEM together? | Are THEY similar?"""
OPENERS = "OK. | Thanks! | Great. | Hmm, | Interesting. | I see. | Nice. | Cool, | Got it. | That helps. | Right, and"


def choices(text: str) -> list[str]:
    return [" ".join(choice.split()) for choice in text.split("|")]


def read_families(file: Path) -> list[Family]:
    blocks = re.split(r"(?m)^\[\w+\]\n", file.read_text(encoding="utf8"))[1:]
    lines = ([line.partition(":") for line in block.splitlines()] for block in blocks)
    return [{part: choices(text) for part, _, text in block} for block in lines]


def listed(words: list[str], joint: str) -> str:
    return f"{', '.join(words[:-1])} {joint} {words[-1]}"


def sentence(text: str) -> str:
    return re.sub(r"(^|[.!?] )(\**)([a-z])", lambda match: match[1] + match[2] + match[3].upper(), text)


class Writer:
    """One chat on one topic. `things` have their articles, and `shown` gives one as an answer writes it."""

    def __init__(self, family: Family, chance: Random) -> None:
        self.family, self.chance = family, chance
        about, _, real = chance.choice(family["topic"]).partition(": ")
        self.noun, self.nouns, self.purpose = about.split(", ")
        self.article = "the " if family["article"][0] and chance.random() < 0.8 else ""
        names = real.split(", ") if real else list(dict.fromkeys(self.invented() for _ in range(7)))
        self.things = [self.article + name for name in chance.sample(names, len(names))]
        self.mark = chance.choice(["*", "**", '"'] if "italic" in family else ["**", "**", ""])

    def invented(self) -> str:
        if "italic" in self.family:
            return self.chance.choice(["The ", ""]) + " ".join(self.chance.sample(TITLE_WORDS, 2))
        is_long = self.chance.random() < (0.8 if self.family["article"][0] else 0.2)
        return self.word() + (f" {self.chance.choice(SECOND_WORDS)}" if is_long else "")

    def word(self) -> str:
        return ("".join(self.chance.sample(SYLLABLES, self.chance.randint(1, 2))) + self.chance.choice(ENDINGS)).title()

    def shown(self, thing: str, *, article: bool = True, mark: bool = True) -> str:
        marks = self.mark if mark and "`" not in thing else ""
        return f"{self.article * article}{marks}{thing.removeprefix(self.article)}{marks}"

    def say(self, templates: str, thing: str = "") -> str:
        slots = {"NOUNS": self.nouns, "NOUN": self.noun, "PURPOSE": self.purpose, "THING": thing}
        text = self.chance.choice(choices(templates))
        text = re.sub("FACT|FAULT", lambda match: self.chance.choice(self.family[match[0].lower()]), text)
        return re.sub(r"\ba (?=[aeio])", "an ", re.sub("|".join(slots), lambda match: slots[match[0]], text))

    def answer(self, *sentences: str, gap: str = " ") -> str:
        return "A: " + gap.join(sentence(text) for text in sentences if text)

    def asked(self, words: str, thing: str) -> str:
        return self.chance.choice(self.family["ask"]).replace("@", f"{{{words}|{thing}}}")

    def about(self, thing: str, count: int = 3) -> list[str]:
        """Follow-ups that point to one thing by a pronoun or a description, or that leave it out."""
        noun = self.chance.choice([self.noun.split()[-1]] * 3 + self.family["nouns"])
        description = f"{self.chance.choice(['that', 'this'] + ['the', 'the'] * (noun != 'one'))} {noun}"
        aspect = self.chance.choice(self.family["aspect"]).replace("{", "{|").replace("@", thing)
        found = [self.asked("it", thing), self.asked("it", thing), self.asked(description, thing), aspect]
        return self.chance.sample(found, count)

    def by_place(self, things: list[str]) -> str:
        place = self.chance.randrange(len(things))
        noun = self.chance.choice([" one", " one", " one", " option", "", f" {self.noun.split()[-1]}"])
        words = [f"the {ORDINALS[place]}{noun}"] * 5 + [f"{self.chance.choice(['option ', 'number ', '#'])}{place + 1}"]
        words += [f"the last{noun or ' one'}"] * 4 * (place == len(things) - 1)
        words += [["the former", "the latter"][place]] * 2 if len(things) == 2 else []
        return self.asked(self.chance.choice(words), things[place])

    def jointly(self, things: list[str]) -> list[str]:
        both = listed(things, "and")
        words = self.chance.choice(["", "", "", "these", "the two" if len(things) == 2 else "those"])
        together = re.sub("THEM|THEY", lambda match: f"{{{words or match[0].lower()}|{both}}}", self.say(JOINTLY))
        which = f"Which{self.chance.choice(['', ' one'])} {self.chance.choice(self.family['compare'])}"
        return [together, f"{which}{{|, {listed(things, 'or')}}}?"]

    def steps(self) -> str:
        bullet, mark = self.chance.choice(["-", "1."]), self.chance.choice(["**", "**", ""])
        advice = self.chance.sample(self.family["advice"], self.chance.randint(3, 5))
        lines = (f"{mark}{step}.{mark} {self.say(REASONS)}." for step in advice)
        return "\n".join(f"{bullet.replace('1', str(number))} {line}" for number, line in enumerate(lines, 1))

    def a_list(self) -> tuple[list[str], list[str]]:
        things = self.things[: self.chance.choice([2, 2, 3, 3, 3, 4, 5][: len(self.things) + 2])]
        line = self.chance.choice(
            ["N. THING - FACT", "N. THING: it FACT.", "- THING FACT.", "* THING, which FACT", "N. THING (FACT)",
             "### N. THING\nIt FACT and FACT.\n", "N. THING\n   - It FACT.\n   - It FACT.", "- THING: FACT"]
        )  # fmt: skip
        shown = (sentence(self.shown(thing, article=False)) for thing in things)
        lines = [
            self.say(line.replace("\n", "~").replace("   ", "^").replace("N.", f"{number}."), name)
            for number, name in enumerate(shown, 1)
        ]
        body = "\n".join(lines).replace("~", "\n").replace("^", "   ")
        turns = [f"U: {self.say(REQUESTS)}", f"A: {self.say(INTRODUCTIONS)}\n\n{body}\n\n{self.say(CLOSINGS)}".strip()]
        if self.chance.random() < 0.25:
            pick = self.chance.choice(things)
            turns[-1] += "\n\n" + sentence(self.say(PRAISE.replace(" instead", ""), self.shown(pick)))
            return turns, [self.by_place(things), *self.about(pick, 2)]
        if self.chance.random() < 0.25:
            pick = self.chance.choice(things)
            turns += [f"U: {self.say(LOOKUPS, pick)}", self.answer(self.say("THING FACT. It FACT.", pick))]
            return turns, self.about(pick)
        unclear = [question.replace("@", "it") for question in self.chance.sample(self.family["ask"], 2)]
        return turns, [self.by_place(things), self.by_place(things), *self.jointly(things), *unclear]

    def a_paragraph(self) -> tuple[list[str], list[str]]:
        """A list with no Markdown: in one sentence, in a sentence each, or numbered in the line."""
        things = self.things[: self.chance.randint(3, 4)]
        each = (
            "THING FACT. | Then there is THING, which FACT. | THING is a NOUN that FACT. | Many like THING, as it FACT."
        )
        body = self.chance.choice(
            [
                f"{self.say('Good NOUNS include | You could look at | The best known are')} {listed(things, 'and')}.",
                " ".join(sentence(self.say(each, thing)) for thing in things),
                " ".join(f"({place}) {sentence(self.say('THING: FACT.', one))}" for place, one in enumerate(things, 1)),
            ]
        )
        answer = self.answer(self.say("There are several good NOUNS PURPOSE. | Sure! | "), body, self.say(CLOSINGS))
        end, two = self.chance.choice([("first", things[:2]), ("last", things[-2:])])
        compared = self.say("Compare @. | How do @ differ? | Tell me more about @. | Are @ similar?")
        questions = [self.by_place(things), self.by_place(things), self.chance.choice(self.jointly(things))]
        questions.append(compared.replace("@", f"{{the {end} two|{listed(two, 'and')}}}"))
        return [f"U: {self.say(REQUESTS)}", answer], questions

    def a_pair(self) -> tuple[list[str], list[str]]:
        first, second = (self.shown(thing) for thing in self.things[:2])
        text = self.say(
            f"""Two NOUNS come to mind. {first} FACT, while {second} FACT. | Look at {first} or {second}. Each FACT.
            | People mostly choose between {first} and {second}. The difference is small for most purposes.
            | {first} FACT. Another option is {second}, which FACT. | {first} FACT, whereas {second} FACT."""
        )
        questions = [self.by_place(self.things[:2]), *self.jointly(self.things[:2])]
        return [f"U: {self.say(REQUESTS)}", self.answer(text, self.say(CLOSINGS))], questions

    def a_warning(self) -> tuple[list[str], list[str]]:
        good, bad = self.things[:2]
        is_asked = self.chance.random() < 0.65
        parts = [self.say(BLAME, self.shown(bad, mark=self.chance.random() < 0.2)), self.say(PRAISE, self.shown(good))]
        if not is_asked and "instead" not in parts[1] and self.chance.random() < 0.6:
            parts.reverse()
        opening = self.say("No. | Not really. | Probably not. | | ") if is_asked else ""
        question = self.say(DOUBTS, bad) if is_asked else self.say(REQUESTS)
        return [f"U: {question}", self.answer(opening, *parts, self.say(CLOSINGS))], self.about(good)

    def an_approval(self) -> tuple[list[str], list[str]]:
        good, other = self.things[:2]
        aside = self.say(ASIDES, self.shown(other, mark=self.chance.random() < 0.3))
        answer = self.answer(self.say(APPROVAL, self.shown(good, mark=self.chance.random() < 0.4)), aside)
        return [f"U: {self.say(DOUBTS, good)}", answer], self.about(good)

    def a_late_name(self) -> tuple[list[str], list[str]]:
        opening = self.say("A few things help: | Here is how I'd approach it. | Before choosing a NOUN, do the basics:")
        if self.chance.random() < 0.7:
            ending, questions = self.say(LATE, self.shown(self.things[0])), self.about(self.things[0])
        else:
            pronoun = self.chance.choice(list(PEOPLE))
            name = f"{self.chance.choice(PEOPLE[pronoun])} {self.word()}"
            ending = self.say(REFERRALS).replace("PERSON", f"{self.mark}{name}{self.mark}".replace('"', ""))
            ending = ending.replace("ROLE", self.say(ROLES))
            forms = ["she", "her", "her"] if pronoun == "she" else ["he", "him", "his"]
            questions = [
                question.replace("SUBJECT", f"{{{forms[0]}|{name}}}").replace("OBJECT", f"{{{forms[1]}|{name}}}")
                .replace("OWNER", f"{{{forms[2]}|{name}'s}}")
                for question in self.chance.sample(choices(ABOUT_PERSON), 2)
            ]  # fmt: skip
        return [f"U: {self.say(REQUESTS)}", f"A: {opening}\n\n{self.steps()}\n\n{sentence(ending)}"], questions

    def lookups(self) -> tuple[list[str], list[str]]:
        first, second = self.things[:2]
        describe = "THING is a NOUN that FACT. | THING FACT and FACT. | It's a popular NOUN PURPOSE. It FACT."
        turns = [f"U: {self.say(LOOKUPS, first)}", self.answer(self.say(describe, self.shown(first)))]
        for _ in range(self.chance.choice([0, 0, 1, 2])):
            turns += [f"U: {self.about(first, 1)[0]}", self.answer(self.say("It FACT. | That varies. It FACT. | Yes."))]
        if self.chance.random() < 0.3:
            return turns, self.about(first)
        turns += [f"U: {self.say(SHIFTS, second)}", self.answer(self.say(describe, self.shown(second)))]
        return turns, [*self.about(second, 2), *self.jointly([first, second])]

    def chat(self) -> list[str]:
        shapes = [self.a_list, self.a_pair, self.a_warning, self.an_approval, self.a_late_name, self.lookups]
        turns, questions = self.chance.choices([*shapes, self.a_paragraph], [4, 2, 4, 2, 3, 4, 3])[0]()
        for question in questions:
            if self.chance.random() < 0.2:
                opener = self.say(OPENERS)
                question = f"{opener} {question if opener[-1] in '.!' else question[0].lower() + question[1:]}"
            turns.append(f"?: {question}")
        return turns


def change_of_setting(loose: Family, chance: Random) -> list[str]:
    """A question is asked again for another place or system: "And in Denmark?"."""
    *parts, setting = chance.choice(loose[chance.choice(["task", "fact"])]).split(", ")
    joiner, (old, *others) = setting.replace("at", "in"), chance.sample(loose[setting], 4)
    opening = " ".join(parts) if len(parts) > 1 else f"What is {parts[0]}"
    turns = [f"U: {opening} {joiner} {old}?", f"A: {chance.choice(loose['reply'])}"]
    for other in others:
        lead_in, has_joiner = chance.choice(["And", "What about", "How about", "OK, and"]), chance.random() < 0.7
        kept, added = (f"{joiner} ", "") if has_joiner else ("", f" {joiner}")
        if len(parts) > 1:
            turns.append(f"?: {{{lead_in}|{opening}{added}}} {kept}{other}?")
        else:
            turns.append(f"?: {lead_in} {{{kept}|{parts[0]} {joiner} }}{other}?")
    return turns


def asked_for(loose: Family, writer: Writer) -> list[str]:
    """A short answer names what the question described, and the follow-up is about that."""
    chance, name = writer.chance, writer.word()
    described = chance.choice(loose["named"]).replace("@", chance.choice(loose["at"]))
    answer = writer.answer(writer.say(f"THING. | It's THING. | That would be THING. | {described} is THING.", name))
    questions = (f"?: {one.replace('@', f'{{it|{name}}}')}" for one in chance.sample(loose["about it"], 2))
    return [f"U: What is {described}?", answer, *questions]


def unrelated(loose: Family, turns: list[str], chance: Random) -> Iterator[str]:
    if chance.random() < 0.6:
        yield f"?: {chance.choice(loose['alone'])}"
    if chance.random() < 0.25:
        who, pronoun, news = chance.choice(loose["own"]).split(", ")
        yield f"?: {who} {news}. {chance.choice(loose['then']).replace('@', f'{{{pronoun}|{who.lower()}}}')}"
    if chance.random() < 0.15 and not re.search(r"\{(s?he|him|his|her)\|", " ".join(turns)):
        yield f"?: {chance.choice(loose['nobody'])}"


def standalone_messages() -> list[str]:
    return read_families(Path(__file__).with_name("loose.txt"))[0]["alone"]


def templated_chats(count: int, chance: Random) -> Iterator[str]:
    families, [loose] = (read_families(Path(__file__).with_name(name)) for name in ("families.txt", "loose.txt"))
    aside = Random(1)
    for _ in range(count):
        turns = Writer(chance.choice(families), chance).chat()
        yield "\n".join([*turns, *unrelated(loose, turns, aside)])
    for _ in range(count // 8):
        yield "\n".join(change_of_setting(loose, chance))
        yield "\n".join(asked_for(loose, Writer(families[0], chance)))
