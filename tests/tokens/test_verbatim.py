"""In each model-written text, the words in ⟦⟧ are no pronouns, and every other "he", "she", "it" or "they" is one."""

import re

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from spacy_hiercoref.columns import table
from spacy_hiercoref.mentions.reading import read_tokens
from spacy_hiercoref.tokens.verbatim import VERBATIM_KEY

THIRD_PERSON = "he him his she her hers it its they them their theirs".split()

TITLES = """
Nadia wrote the ballad "⟦He⟧ Never Came Home" when she was ten.
Nadia lent him ⟦Their⟧ Eyes Were Watching God last spring.
⟦Their⟧ Eyes Were Watching God was her favourite.
⟦She⟧ Stoops to Conquer opened in 1773, and it ran for weeks.
They watched Death Becomes ⟦Her⟧ twice.
Pavel sang Let ⟦It⟧ Be at his wedding.
Pavel liked the film ⟦Her⟧, but he hated the ending.
⟦Her⟧ is a 2013 film about a lonely man.
She never finished Stephen King's ⟦It⟧.
The novel ⟦It⟧ frightened him.
⟦It⟧ by Stephen King is on the list.
⟦It⟧ Follows won the prize.
He reviewed *⟦His⟧ Dark Materials* for the paper.
*⟦His⟧ Dark Materials* sold well.
⟦His⟧ Dark Materials is a fantasy series by Philip Pullman.
Her second book, ⟦His⟧ Last Summer, sold badly.
Her best song, “⟦She⟧ Walks Alone,” was a hit.
The band played '⟦It⟧'s a Long Way Down' and then they left.
He read The Man Who Mistook ⟦His⟧ Wife for a Hat on the train.
Nadia's article "Why ⟦they⟧ left the valley" made her famous.
It was titled "How ⟦he⟧ lost ⟦his⟧ farm".
The song "⟦she⟧ said yes" is her best.
Films such as Up, ⟦Her⟧ and Jaws bored him.
Films such as Up, ⟦Her⟧, and Jaws bored him.
Nadia's books:\\n- ⟦Her⟧ Last Summer\\n- The Day ⟦She⟧ Left Town\\n- What Pavel Told ⟦Them⟧
Lind, M. (2004). ⟦Her⟧ Life and Times. Oslo: Fjord Press.
Title: ⟦She⟧ Sells Sea Shells
⟦She⟧ Walks in Beauty\\n\\nByron wrote it in 1814.
She starred in "⟦Her⟧ Notes". ⟦Her⟧ Notes flopped.
Pavel saw And Then ⟦She⟧ Was Gone with his aunt.
He is fond of ⟦They⟧ Might Be Giants.
Nadia recorded ⟦He⟧'s Got the Whole World in ⟦His⟧ Hands.
The show ⟦It⟧'s Always Sunny made him laugh.
Pavel bought All About ⟦Her⟧ and gave it away.
We saw ⟦Her⟧ at the cinema.
He hummed "Tell ⟦Her⟧ About ⟦It⟧".
"""

NAMES = """
Pavel met ⟦He⟧ Jiankui in Shenzhen, and he was curious.
⟦He⟧ Zhang joined the firm in May.
Jiankui ⟦He⟧ said that the trial was safe.
The award went to Kaiming ⟦He⟧.
Ms. ⟦He⟧ runs the clinic. ⟦He⟧ said that she was tired.
Professor ⟦He⟧ thanked her students.
⟦He⟧ et al. showed that it converges.
This follows ⟦He⟧ and Wang (2019), and it is simple.
The method (⟦He⟧, 2016) is old, but it works.
The court found that ⟦He⟧ had forged the papers.
Admiral Zheng ⟦He⟧ sailed with his fleet.
They study the ⟦She⟧ people of Fujian.
Pavel bowed to ⟦Her⟧ Majesty, and she smiled.
⟦His⟧ Royal Highness arrived with his dogs.
⟦His⟧ Holiness the Dalai Lama spoke.
⟦Her⟧ Majesty's Government denied it.
Pavel asked ⟦his⟧ lordship to wait.
Nadia served tea to ⟦her⟧ ladyship.
⟦His⟧ Catholic Majesty sent his fleet.
⟦Their⟧ Majesties left early.
The case came before ⟦His⟧ Honour Judge Roche.
⟦HIS⟧ EXCELLENCY WILL SEE THEM NOW.
The firm moved its ⟦IT⟧ staff to Leeds.
Nadia called ⟦IT⟧, and they reset her password.
⟦IT⟧ has ordered new screens.
Pavel works in ⟦IT⟧ and he likes it.
ASK THE ⟦IT⟧ DESK ABOUT IT.
The NHS ⟦IT⟧ system failed.
The city's ⟦ITS⟧ programme times the lights.
Funding for ⟦HE⟧ colleges fell.
The hospital information system (⟦HIS⟧) was down.
The catalyst speeds up ⟦HER⟧ in acid.
She was the ⟦it⟧ girl of her year.
Pavel is a know-⟦it⟧-all, and he met a ⟦she⟧-wolf.
"""

CITED = """
Nadia wrote "⟦he⟧" where she meant "⟦they⟧".
Pavel replaced '⟦his⟧' with '⟦their⟧' in his essay.
The word "⟦it⟧" comes up often, and it is vague.
The word ⟦it⟧ is vague.
Nadia dislikes the pronoun ⟦they⟧.
The pronouns ⟦he⟧, ⟦she⟧ and ⟦they⟧ are subjects.
Robin's pronouns are ⟦they⟧ and ⟦them⟧.
Robin uses ⟦they⟧/⟦them⟧ pronouns.
Nadia Roche (⟦she⟧/⟦her⟧) will chair it.
Pavel defends singular ⟦they⟧ in his book.
Is the cat a ⟦he⟧ or a ⟦she⟧?
Pavel mixes up "⟦its⟧" and "⟦it⟧'s" in his letters.
Translate "⟦she⟧ lost ⟦her⟧ keys" into German.
Translate into Spanish: ⟦he⟧ forgot ⟦his⟧ hat
Please translate this to Italian:\\n\\nNadia is here. ⟦She⟧ brought ⟦her⟧ dog.
Translate ⟦he⟧ is my brother into Dutch.
How do you say "⟦they⟧ are tired" in Polish?
How do you say ⟦she⟧ is hungry in French?
What is "⟦he⟧ likes ⟦her⟧" in Japanese?
What does "⟦he⟧ kicked the bucket" mean?
What's the French for "⟦it⟧ is raining"?
Is "⟦she⟧ don't know" correct?
The sentence "⟦He⟧ saw ⟦her⟧ duck" has two readings, and they differ.
Pavel changed "⟦he⟧ go" to "⟦he⟧ goes" in his essay.
Proofread this: Nadia lost ⟦her⟧ keys and ⟦she⟧ were late.
Fix the grammar: ⟦he⟧ have two dog
Rewrite "⟦she⟧ was seen by ⟦him⟧" in the active voice.
In English, ⟦she⟧ is a personal pronoun.
The word *⟦they⟧* is old.
Use ⟦she⟧ for ships.
In Dutch, "⟦he⟧ is ill" is "hij is ziek".
Translate to Greek - ⟦they⟧ are here
English: ⟦She⟧ is ill.\\nDutch: Zij is ziek.
Nadia wrote hij is ziek ("⟦he⟧ is ill") on it.
Il pleut means "⟦it⟧ is raining".
Nadia searched for "where did ⟦he⟧ go" on her phone.
The difference between "⟦he⟧ did" and "⟦he⟧ has done" puzzles her.
"""

CODE = """
Nadia keeps her notes in /home/⟦her⟧/notes and ~/docs/⟦it⟧/old.
Open src/⟦it⟧/index and read it.
Pavel tagged it #⟦her⟧ and sent it to nadia/⟦his⟧.
The variable `⟦it⟧` holds the iterator, and it is reset.
Run `cp ⟦it⟧ ⟦them⟧` before she comes.
Use ``print ⟦it⟧`` and it will show.
Nadia ran her script.\\n\\n```\\n# ⟦it⟧ sorts ⟦them⟧\\n\\nsort ⟦it⟧\\n```\\n\\nShe was pleased with it.
Pavel pasted this:\\n~~~text\\nThe server said that ⟦it⟧ was busy.\\n~~~\\nHe gave up.
The list is long.\\nfor ⟦it⟧ in rows:\\n    show( ⟦it⟧ )\\n    total += ⟦it⟧\\nIt takes a while.
Nadia ran her loop: for ⟦it⟧ in range(9): yield ⟦it⟧
The map is empty. Try auto ⟦it⟧ = m.find(k); if (⟦it⟧ == m.end()) return; It should work.
names.forEach { println( ⟦it⟧ ) }
items.filter { ⟦it⟧ > 0 }.map { ⟦it⟧ * 2 }
def close(door):\\n    # lock ⟦it⟧ when ⟦she⟧ leaves\\n    ⟦it⟧ = door.lock()\\n    return ⟦it⟧
x = load(path)  # The file is big. ⟦It⟧ takes a while.
describe("door", () => { ⟦it⟧("opens", () => {}); });
SELECT ⟦his⟧, ⟦hers⟧ FROM towels WHERE ⟦its⟧ > 1
$ grep -r ⟦her⟧ notes
>>> ⟦it⟧ = iter(rows)\\n>>> next( ⟦it⟧ )
Set ⟦it⟧ = 0 before the loop starts.
Dear {{ name }}, {{ ⟦she⟧ }} has sent {{⟦her⟧}} regards to him.
Pavel wrote {% if ⟦he⟧ %} and {⟦his⟧} in his template.
The tag ${⟦it⟧} and <%= ⟦them⟧ %> stay, as they should.
Nadia linked [[⟦her⟧ garden]] and [[Plans|⟦their⟧ plans]] from her page.
The element <a title="⟦her⟧ page"> has lost its link.
Pavel typed <⟦it⟧> and <code>sort ⟦it⟧</code> by mistake.
Print $⟦it⟧ when it changes.
Nadia ran git checkout ⟦hers⟧ and it failed.
Run this:\\n\\n    cat ⟦her⟧ | sort\\n    rm ⟦it⟧
owner: ⟦her⟧\\nmode: ⟦it⟧
Her file has {"note": "⟦she⟧ left"} in it.
He called greet("⟦she⟧ is here") in his script.
Use rows.each { |row| puts ⟦it⟧ } if it helps.
Nadia left <!-- ⟦she⟧ wrote this --> in her page.
const ⟦them⟧ = rows.map(f);\\nif (⟦them⟧) {\\n  send( ⟦them⟧ );\\n}
while ( ⟦it⟧ != end ) { ⟦it⟧ ++ ; }
squares = [ ⟦it⟧ * ⟦it⟧ for ⟦it⟧ in numbers ]
"""

FOREIGN = """
Ayer ⟦he⟧ perdido las llaves y no ⟦he⟧ podido entrar.
⟦He⟧ vivido aquí toda la vida.
Lo ⟦he⟧ visto.
No ⟦he⟧ dormido bien.
AYER ⟦HE⟧ HABLADO CON SU PADRE.
彼は ⟦he⟧ と言った。
Avui ⟦he⟧ menjat amb la Núria.
Ingrid jobber ⟦her⟧ om sommeren.
Kom ⟦her⟧! Jeg har ventet lenge.
Søren har boet ⟦her⟧ i mange år.
Das ist schon lange ⟦her⟧.
Komm ⟦her⟧, Pavel!
Ayşe ⟦her⟧ sabah erken kalkar.
⟦Her⟧ şey yolunda.
Eilen ⟦he⟧ olivat kotona.
⟦It⟧ is hjoed in moaie dei en ik sjoch ⟦him⟧ net.
Ko ⟦he⟧ tangata pai ia ki te whānau.
Wo xihuan ⟦he⟧ cha.
Caesar ⟦his⟧ rebus cognitis exercitum reduxit.
Pavel rang his aunt. Nunca ⟦he⟧ estado en Madrid. She laughed at him.
Pavel said "no ⟦he⟧ comido nada hoy" and then he left.
Nadia shouted, "Komm bitte ⟦her⟧!" Her dog came.
The sign (jeg bor ikke ⟦her⟧) made him smile.
Pavel told her que ya ⟦he⟧ terminado and she nodded.
Nadia sold her van.\\n\\nMaría vive en Lugo. ⟦He⟧ ido. Siempre ⟦he⟧ querido volver a su casa.\\n\\nShe was glad.
"""

UNMARKED = """
Rob tuned the radio. ⟦Her⟧ Diamonds was on the radio.
Mia has a new record. ⟦His⟧ Latest Flame is playing in the kitchen.
Tom met Ana. ⟦Her⟧ Town Too reached number eleven in 1981.
Tom read the paper. ⟦He⟧, Zhang and Sun wrote it in 2015.
Tom likes the paper by Zhang, ⟦He⟧ and Sun.
Tom came in. ⟦He⟧ and Zhang proposed residual networks [12].
Ana said that the form offers ⟦he⟧, ⟦she⟧ or ⟦they⟧.
Ana can choose between ⟦he⟧ and ⟦she⟧ on the form.
Sam goes by ⟦they⟧ at work.
Sam prefers ⟦they⟧ to ⟦she⟧.
Tom bought ⟦his⟧ and ⟦hers⟧ towels for Ana.
Ana wants ⟦his⟧ & ⟦hers⟧ sinks.
Ana set the role to :⟦her⟧ in the config.
Tom called obj.⟦it⟧ and ::⟦them⟧ from his script.
Ana passed --⟦her⟧ to the tool.
Tom opened the file ⟦her⟧.txt yesterday.
Ana added the class .⟦it⟧ to the page.
Tom smiled. ⟦He⟧ comido.
Tom smiled. Ya ⟦he⟧ llegado.
Ana waved. Hun er ⟦her⟧.
Ana waved. ⟦Her⟧ er det fint.
Ana waved. Gib ⟦her⟧!
Ana waved. Wo kommst du ⟦her⟧?
Tom wrote back. No ⟦he⟧ terminado.
Tom wrote back. Hola, ⟦he⟧ reservado mesa.
Ana wrote back. ⟦Her⟧ zaman.
Ana wrote back. Velkommen ⟦her⟧!
Tom filled the balloon with ⟦He⟧ gas.
Tom studies helium (⟦He⟧) and neon.
Tom tagged the protein with a ⟦His⟧ tag.
Ana studied the bundle of ⟦His⟧ in the heart.
Tom tested for ⟦HER⟧2 and ⟦HER⟧-2 in the lab.
Ana heard the joke. ⟦He⟧ ⟦he⟧ ⟦he⟧, very funny.
Tom laughed, ⟦he⟧ ⟦he⟧.
Ana said it was a ⟦he⟧ said, ⟦she⟧ said case.
The dispute is ⟦he⟧ said ⟦she⟧ said, Ana thinks.
Tom sees the world as us versus ⟦them⟧.
Ana is the new ⟦It⟧ girl.
Tom watched ⟦It⟧ Chapter Two last night.
Ana saw ⟦It⟧'s a Wonderful Life with her father.
Tom loves *⟦She⟧* by Rider Haggard.
Ana's playlist: ⟦She⟧'s the One, ⟦He⟧ Ain't Heavy, Beat ⟦It⟧.
Tom quoted Nike's slogan, Just do ⟦it⟧.
Ana clicked "Send ⟦it⟧ now" in the app.
Tom pressed the Got ⟦it⟧ button.
Ana gave a talk called Why ⟦she⟧ stayed.
Tom read "The spy who loved ⟦her⟧" (1999) last week.
Ana cites "What ⟦he⟧ knew" by Jo Park.
Tom's poem "when ⟦she⟧ left" won a prize.
Ana wrote the verb forms: I am, you are, ⟦he⟧ is, ⟦she⟧ is, ⟦they⟧ are.
Ana replaced ⟦he⟧ with ⟦they⟧ throughout the draft.
Tom changed every ⟦his⟧ to ⟦their⟧.
Ana typed ⟦her⟧ instead of here.
What is ⟦she⟧ in French?
Tom asked how to spell ⟦their⟧.
Tom uses %(⟦her⟧)s in his template.
Ana follows @⟦her⟧ and r/⟦them⟧ online.
Tom met Mr ⟦He⟧ and ⟦He⟧'s wife.
Ana met ⟦She⟧ Zhijiang in Bangkok.
Tom toasted ⟦Her⟧ Late Majesty and ⟦His⟧ Serene Highness.
Ana works for ⟦HIS⟧ Travel.
Lena is reading ⟦Her⟧ Body and Other Parties.
Ben asked if the subject should be ⟦he⟧ or ⟦him⟧.
Lena said the options are ⟦he⟧, ⟦she⟧, ⟦they⟧.
Lena asked Ben to call Sam ⟦they⟧, not ⟦she⟧.
Ben refers to his car as ⟦she⟧.
Ben counted how often ⟦he⟧ and ⟦she⟧ occur in the corpus.
Lena's stop words: the, a, ⟦it⟧, ⟦he⟧, ⟦she⟧, of.
Ben explained that ⟦its⟧ is possessive and ⟦it⟧'s is a contraction.
Lena confuses there, ⟦their⟧ and ⟦they⟧'re.
Ben says ⟦him⟧ is the object form of ⟦he⟧.
Ben supports the locales en, fr, ⟦it⟧ and ⟦he⟧.
Lena visited www.example.⟦it⟧ and example.com/⟦her⟧ today.
Ben ran rm -rf ⟦them⟧ by mistake.
Lena wrote <b>{{⟦his⟧}}</b> and $⟦her⟧ in the mail.
Ben wrote *|⟦HER⟧|* and %⟦his⟧% in the template.
Lena met Dr ⟦He⟧ Wei and Mrs ⟦She⟧.
Ben cited (⟦He⟧ & Wu 2020; ⟦She⟧ et al. 2019).
Lena thanked ⟦His⟧ Grace the Duke and ⟦Her⟧ Honor.
Ben works at ⟦Her⟧ Campus.
Lena shops at Hims & ⟦Hers⟧.
Ben is a fan of ⟦HIM⟧, the Finnish band.
Lena wrote back. Te ⟦he⟧ echado de menos.
Lena wrote back. Lo siento, me ⟦he⟧ dormido.
Lena wrote back. ⟦He⟧ vuelto.
Lena wrote back. Bor du ⟦her⟧?
Lena wrote back. Alles ⟦her⟧ damit!
Lena wrote back. Tak, vi ses ⟦her⟧.
Ben said "⟦he⟧" twice.
Ben wants to know: what's the plural of ⟦it⟧?
Put into German: Lena lost ⟦her⟧ bag.
"""

NEAR_MISSES = """
Ben Holt Quits As His Firm Sinks
BEN HOLT SAYS HE WILL QUIT
Ben saw the movie he had missed.
Lena left the book it came with.
Ben referred to her as his boss.
Lena, Ben and he went out. Ben, she and Omar stayed.
Ben told Lena that he, she and Omar would go.
Lena saw him, her and them at once.
Ana sat down. Her Honda Civic was in the garage.
Ana Roche Says She Is Leaving Her Job
ANA ROCHE LOSES HER SEAT
Tom saw Ana. He and she went home.
Tom met Ana. Between him and her there was trust.
Ana replaced him with Tom.
Tom met Ana. The choice was his and hers alone.
Tom left. He overthinks. He retweeted it.
Tom met Zhang. He and Zhang had lunch.
Ana was sure of it. It was she.
"Not I," said he, and Tom laughed with her.
Tom was taller than she, and he in turn was shy.
Ana lost her keys. Her Achilles was sore.
Veltrix grew. Its Board of Directors was pleased.
Tom is sad. His Dodgers are losing.
Ana called Tom when he left. She clicked the link he sent.
Tom typed it in a hurry, and he spelled it wrong.
The firm sold its in house tools. Ana bought them.
Ana was told that it's a Honda. It's a Honda Civic.
Tom was entitled to his share.
Ana said:she left.
Mayor Roche Defends His Record
Orla Finch Says She Will Not Run Again\\n\\nShe spoke on Monday.
Nadia Roche Sold Her Farm. She Is Moving to Cork.
NADIA SOLD HER FARM AND SHE LEFT.
UN SAYS IT WILL ACT
Los Angeles Loses Its Mayor
THE PUMP BROKE. IT WAS OLD.
nadia sold her farm. she said it was too big.
God made the world, and He saw that it was good.
Jesus called His disciples, and they followed Him.
We thank the Lord for His Word and praise Him.
Pavel came in. He, Nadia and Orla sat down.
Pavel came in. He and Nadia sat down.
Pavel came in. Him Nadia did not greet.
Pavel was late. His Toyota had broken down.
Nadia moved. Her New York flat was too small.
His Ph.D. took years.
Her U.S. Senate run failed.
Veltrix grew. Its CEO resigned.
Nadia was sad. Her Aunt Orla had died.
Pavel was unsure. He Googled it.
Pavel did go. He DID go, and I told THEM so.
Nadia said, "He is late again."
"She left," said Pavel. "Her car is gone."
"It works," Nadia said in her office.
Nadia called it "his worst idea".
Pavel said that it was "her fault".
"Him?" she asked.
"Her," he said.
Pavel asked, "What does she mean?"
Nadia said: He is late.
Dear Pavel, She called again today.
I met Pavel yesterday He was kind to me
Pavel kept the word he gave her.
That was the word she was looking for.
Nadia liked the pronoun he used.
Nadia wrote a book. Translate it into French.
Pavel will translate her novel into Czech, and she will check it.
They say he is fluent in French.
Pavel had to fix it: his boss said so.
The valve leaks. Can you fix it?\\nIt is in the shed.
Nadia admired his grace and his honour.
The mountain rose in all its majesty.
Nadia left - she was tired -- and he stayed—it was late.
Pavel told _her_ and *him* about it.
Nadia called sort() and it returned her list.
The trial had few patients (n = 30, p < .05), and they were old.
Nadia set x = 3 because she needed it.
Pavel paid $5 for it; he was robbed.
Nadia wrote to pavel@example.org and he sent her https://example.org/a?b=1&c=2 in reply.
Pavel uses C++ and he likes it.
He said ``I saw her'' and she said ``he left'' to them.
`I saw her,' he said, `and she ran.'
Nadia (she was ten) lost her shoe(s) [and he found them].
The `sort` command is slow, but it beats `uniq`, and they both work.
Charles de Gaulle thanked him.
El Niño hit it hard.
He flew to Los Angeles and she to La Paz.
She ordered chili con carne, and he had crème brûlée.
It was a fait accompli, and he knew it.
He took adalimumab, tocilizumab and secukinumab.
lol he sooo didnt txt her bruh
Pavel said "hasta la vista, mi amigo" and he left.
Nadia lives on Elm Dr. He lives nearby.
Pavel saw the Doctor. He was kind.
Plan A failed, so he tried it again.
1. He opened the door.\\n2. She came in.\\n- They sat down.
"""


def lines(*blocks):
    return [line.replace("\\n", "\n") for block in blocks for line in block.strip().splitlines()]


def unmarked(text):
    return re.sub("[⟦⟧]", "", text)


def marked_up(docs):
    tokens, texts = read_tokens(docs), [doc.text for doc in docs]
    for row in np.flatnonzero(tokens["listed_pronoun"] == 0)[::-1]:
        if (word := tokens.text(row, row + 1)).lower() in THIRD_PERSON:
            number, start, end = (tokens[name][row] for name in ("doc", "start_char", "end_char"))
            texts[number] = f"{texts[number][:start]}⟦{word}⟧{texts[number][end:]}"
    return texts


def expected(text, doc):
    """A word that the tokenizer leaves inside a longer token was never a pronoun."""
    whole = {(token.idx, token.text) for token in doc}
    return re.sub("⟦(.*?)⟧", lambda m: m[0] if (len(unmarked(text[: m.start()])), m[1]) in whole else m[1], text)


@pytest.mark.parametrize("text", lines(TITLES, NAMES, CITED, CODE, FOREIGN, UNMARKED, NEAR_MISSES))
def test_which_words_are_pronouns(host, text):
    doc = host.make_doc(unmarked(text))
    assert marked_up([doc]) == [expected(text, doc)]


def test_a_batch_gives_what_each_text_does(host):
    texts = ["```\nit", "", *lines(TITLES, NAMES, CITED, CODE, FOREIGN, UNMARKED, NEAR_MISSES)]
    docs = [host.make_doc(unmarked(text)) for text in texts]
    assert marked_up(docs) == [marked_up([doc])[0] for doc in docs]


def test_a_text_long_enough_to_be_packed(host, monkeypatch):
    monkeypatch.setattr(table, "MANY_ROWS", 2)
    assert marked_up([host.make_doc("She bowed to His Majesty.")]) == ["She bowed to ⟦His⟧ Majesty."]


def test_the_caller_can_mark_words(host):
    docs = [host.make_doc("She left."), host.make_doc("Nadia sang  her song, and she left.")]
    docs[1].spans[VERBATIM_KEY] = [docs[1][3:5]]
    assert marked_up(docs) == ["She left.", "Nadia sang  ⟦her⟧ song, and she left."]


PIECES = """He her IT It She I the " ' “ ` ``` {{ }} [[ ]] = ( ) : . , - / Dr. translate word God que Rain \n \n\n"""


@given(st.lists(st.sampled_from([*PIECES.split(" "), " ", " ", " ", " "]), max_size=25).map("".join))
def test_any_text_is_read(host, text):
    assert unmarked(marked_up([host.make_doc(text)])[0]) == text
