"""The words that fill the patterns. Every job and neutral name goes with he and with she equally often."""

MALE_NAMES = (
    "Arthur Bruno Carlos Dmitri Edwin Farid George Hugo Ivan Jamal Kenji Leon Marcus Nikhil Omar Pedro Rafael Samuel "
    "Thomas Victor Walter Yusuf Peter John David Mark Ahmed Anders Andre Arjun Ben Brian Chinedu Daniel Diego Emeka "
    "Eric Felix Giorgio Hamid Hassan Henrik Hiroshi Ibrahim Jack James Javier Joao Jonas Kevin Kofi Kwame Lars Liam "
    "Luca Mateo Mehmet Mohammed Noah Oliver Oscar Pablo Paul Pierre Rahul Ravi Sanjay Sean Sergei Simon Stefan "
    "Takeshi Tariq Tom Tomasz Vikram"
)
FEMALE_NAMES = (
    "Alice Beatriz Carmen Dora Elena Fatima Greta Hannah Ingrid Julia Keiko Laura Miriam Nadia Olga Paula Rosa Sofia "
    "Teresa Vera Wanda Yasmin Mary Sarah Emma Susan Aisha Amara Amina Ananya Anna Astrid Camille Chiara Chloe Clara "
    "Deepa Diana Eva Farah Freya Helen Ines Irina Isabel Jane Karen Katya Laila Leila Linda Lucia Lucy Maria Marta "
    "Maya Mei Monica Naomi Ngozi Nina Nora Olivia Priya Rachel Ruth Sakura Salma Sana Siobhan Svetlana Tanya Yuki "
    "Zainab Zara"
)
NEUTRAL_NAMES = "Alex Casey Jordan Riley Sam Quinn Rowan Robin Morgan Taylor Jamie"
WORD_NAMES = {"he": "Bill Frank Grant Will Chase Miles", "she": "Faith Grace Joy Rose June Ivy Dawn Summer"}
SURNAMES = (
    "Abara Bennett Castillo Dubois Eriksen Fischer Gupta Haddad Ito Jansen Kowalski Lindqvist Mbeki Novak Osei Petrov "
    "Quiroga Rahman Santos Tanaka Ueda Varga Whitlock Yilmaz Zhang Miller Carter Adeyemi Alvarez Andersson Banerjee "
    "Baptiste Becker Bianchi Brennan Brooks Chaudhry Chen Costa Delgado Demir Diallo Donovan Duarte Ellis Farouk "
    "Ferreira Fontaine Garcia Goldberg Hale Harper Horvat Hussain Ivanov Iyer Kamau Kaplan Khan Kim Kovacs Larsen Lee "
    "Lopez Macleod Mensah Moreau Morris Murphy Nakamura Nasser Nguyen Nowak O'Brien Okafor Park Patel Pereira Popescu "
    "Quist Reyes Romano Rossi Sato Schmidt Shah Silva Singh Suzuki Thornton Tran Vogel Walsh Watanabe Webb Wong "
    "Wright"
)
TITLES = {"he": "Mr. Dr. Professor Judge", "she": "Ms. Mrs. Dr. Professor Judge"}
GENDERED_TITLES = {"he": "Mr.", "she": "Ms. Mrs. Miss"}
NICKNAMES = {
    "he": (
        "Robert/Bob William/Bill Richard/Dick Edward/Ted Michael/Mike Joseph/Joe Anthony/Tony Charles/Charlie "
        "James/Jim Nicholas/Nick Benjamin/Ben Stephen/Steve Andrew/Andy Timothy/Tim Henry/Harry"
    ),
    "she": (
        "Margaret/Peggy Elizabeth/Liz Katherine/Kate Jennifer/Jenny Rebecca/Becky Deborah/Debbie Victoria/Vicky "
        "Patricia/Pat Abigail/Abby Eleanor/Nell Dorothy/Dot Jessica/Jess Susanna/Sue Amanda/Mandy"
    ),
}
GENDERED = {
    "he": "the_boy my_brother the_old_man our_grandfather the_king my_father my_uncle a_young_man",
    "she": "the_girl my_sister the_old_woman our_grandmother the_queen my_mother the_waitress a_young_woman",
}
GENDERED_ANIMALS = {"he": "stallion bull rooster stag", "she": "cow hen ewe lioness"}

LISTS = {
    "job": (
        "doctor nurse teacher pilot lawyer farmer chef engineer librarian mechanic journalist dentist architect "
        "cashier surgeon gardener coach inspector tenant patient witness driver painter secretary carpenter defendant "
        "striker referee accountant baker plumber pharmacist receptionist electrician manager designer analyst "
        "cleaner clerk tailor programmer hairdresser"
    ),
    "people": (
        "students workers tourists neighbours scientists soldiers children players nurses farmers voters musicians "
        "passengers editors twins miners volunteers jurors researchers customers"
    ),
    "kin": "sister brother cousin daughter son neighbour lawyer assistant partner landlord teacher",
    "kins": "children cousins friends neighbours colleagues students grandparents sons",
    "thing": (
        "lamp bicycle jacket laptop ladder piano suitcase camera sofa clock truck printer guitar mirror tent phone "
        "table oven carpet car violin desk drill umbrella radio watch painting tractor kettle vase scooter keyboard "
        "blender wallet helmet canoe wardrobe microscope heater backpack"
    ),
    "things": (
        "boxes chairs boots tools plates tyres books cameras curtains ropes lamps shelves bottles tickets glasses "
        "engines sensors samples"
    ),
    "text": "report letter contract novel proposal essay manual article budget script memo poem bill study",
    "texts": "reports letters contracts drafts notes results plans designs programs models",
    "building": "museum hospital library bridge castle theatre hotel stadium factory tower station cottage",
    "animal": (
        "dog cat owl horse rabbit goat otter parrot badger deer seal crow turtle bear fox heron lizard donkey "
        "squirrel hawk ferret pony raccoon beaver"
    ),
    "animals": "dogs cats geese horses rabbits goats crows bees sheep wolves ducks puppies",
    "group": (
        "company bank council committee airline university publisher charity agency club firm ministry court union"
    ),
    "firm": (
        "Altmore_Systems Brightwell_Foods Dunmere_Bank Halvorsen_Energy Kestrel_Airways Lumora_Inc. Norwick_Group "
        "Ostrava_Steel Quillon_Labs Google Siemens Toyota Nestle Airbus Microsoft Veltrix Corvane Ambrell Zentia "
        "Pellucid Norvik Tessaly Orbex Marlowe_Capital Brandt_Logistics Hexley Solvara Juniper_Health Kirin_Works "
        "Ardent_Motors Calloway Finch_&_Rowe Nimbus Talvo"
    ),
    "stakeholders": "customers investors staff suppliers members rivals employees critics clients owners",
    "asset": "website headquarters budget strategy forecast logo policy warehouse board fleet",
    "event": "decision delay announcement sale merger move change ruling deal closure",
    "city": (
        "Lisbon Nairobi Osaka Toronto Glasgow Lima Krakow Denver Perth Marseille Accra Bergen Cordoba Dublin Hanoi "
        "Izmir Leeds Mumbai Naples Quito Seattle Tallinn"
    ),
    "country": (
        "Portugal Kenya Japan Canada Norway Peru Poland Vietnam Chile Ghana Brazil Egypt Finland India Mexico Morocco "
        "Nepal Spain Thailand Uruguay"
    ),
    "place": "the_garage the_market the_office the_park the_cellar the_airport the_garden the_hall the_barn the_river",
    "handled": (
        "sold repaired cleaned moved painted borrowed returned dropped checked hid carried polished replaced found "
        "lost photographed washed examined packed inspected"
    ),
    "handle": "sell repair clean move paint return check hide replace keep use store test wash",
    "wrote": "wrote read signed revised finished printed drafted reviewed translated published rejected",
    "met": "met called thanked hired visited invited helped warned interviewed greeted praised followed paid",
    "did": "smiled waited left laughed hesitated agreed resigned apologised shrugged objected frowned refused",
    "came": "arrived called returned came_back turned_up phoned stopped_by walked_in",
    "broke": "broke vanished fell_apart disappeared stopped_working got_wet fell_over",
    "ran": "ran_off fell_asleep escaped came_back wandered_away woke_up disappeared",
    "said": "said explained admitted insisted replied announced added claimed",
    "worn": "dusty broken heavy cheap damaged wet old cracked ugly expensive useless dirty noisy",
    "better": "safer lighter cheaper clearer faster shorter simpler stronger",
    "mood": "tired angry hungry nervous proud ill delighted worried bored ready lost sorry",
    "cheered": "pleased worried angered alarmed puzzled reassured disappointed",
    "when": (
        "yesterday last_week on_Friday in_April at_dawn that_evening two_days_later at_ten in_2019 after_lunch "
        "this_morning"
    ),
    "lead": (
        "One_night_during_the_winter The_next_day After_a_week Some_time_after_the_flood Later_that_year "
        "One_afternoon_before_a_holiday An_hour_later Last_summer In_the_end"
    ),
    "so": "so and but and_then",
    "colour": "red blue green black white yellow grey brown",
    "rank": "first second third fourth",
    "side": "north south east west front rear upper lower",
    "company": "company company company firm group retailer manufacturer business conglomerate",
    "product": "phone engine vaccine service tablet model chip drug app scanner",
    "launched": "launched unveiled recalled developed announced released tested introduced",
    "grew": "doubled_profits cut_prices hired_more_staff reported_a_loss expanded_abroad declined_to_comment",
    "figure": (
        "author singer senator painter chemist actor composer poet economist striker billionaire historian novelist "
        "sculptor physicist violinist sprinter director philosopher goalkeeper diplomat inventor"
    ),
    "feat": "won_a_prize moved_abroad gave_a_speech retired married published_a_memoir founded_a_school",
    "role": "winner captain author driver caller visitor owner thief new_manager chairman guest speaker",
    "crowd": "audience crowd jury team family staff public class orchestra",
    "party": "buyer seller employer employee borrower lender contractor licensee lessee supplier applicant",
    "symptom": "rash fever headache cough swelling lump wound infection",
    "stuff": "bread soup coffee paint milk rice snow advice music furniture",
    "ball": "ball puck pass cross",
    "filler": (
        "The_wind_dropped. Prices_kept_rising. Nobody_spoke. Snow_covered_the_road. The_lights_went_out. "
        "A_bell_rang. Traffic_was_light."
    ),
    "dummy": (
        "was_raining was_getting_late was_hard_to_see was_too_cold_to_walk is_important_to_rest "
        "seemed_that_nobody_cared took_an_hour_to_get_home was_clear_that_something_was_wrong"
    ),
    "brand": (
        "Aldera Bexon Brivo Cindral Corvia Delmora Drayco Elvane Fennix Galtor Halcyra Ibexa Jorvik Kalmo Lendara "
        "Lumeo Maxtel Merrow Nexora Novalis Oakline Optera Parvo Quanta Ravelin Rexa Sorrel Sunvale Tandor Trivex "
        "Ulmer Vantis Verdix Wexler Xylo Yarrow Zephra Zolta Bluefin Redwood Ironbridge Northgate Clearwater Stellar "
        "Harlan Monroe Avery"
    ),
    "suffix": ("Holdings Group Corp Ltd Industries Technologies Partners AG plc LLC International"),
    "trade": (
        "Bank/lender Motors/carmaker Airways/carrier Air/airline Stores/retailer Pharma/drugmaker "
        "Semiconductor/chipmaker Insurance/insurer Mining/miner Brewing/brewer Energy/utility Labs/startup "
        "Books/publisher Telecom/operator Foods/grocer Steel/steelmaker Media/broadcaster Homes/builder Hotels/chain "
        "Pictures/studio Capital/fund Software/developer"
    ),
    "business": (
        "lender carmaker retailer insurer startup chipmaker drugmaker airline brewer supermarket_chain software_maker "
        "publisher broadcaster company firm group manufacturer utility consultancy"
    ),
    "reported": (
        "cut_dividends missed_estimates raised_prices filed_for_bankruptcy shed_400_jobs posted_record_sales "
        "delayed_a_launch lost_a_lawsuit opened_a_plant recalled_two_models"
    ),
    "body": (
        "World_Health_Organization/WHO/agency European_Central_Bank/ECB/bank National_Farmers_Union/NFU/union "
        "Civil_Aviation_Authority/CAA/regulator Federal_Trade_Commission/FTC/commission "
        "Coastal_Rescue_Service/CRS/service Royal_Geographical_Society/RGS/society "
        "Northern_Transit_Authority/NTA/authority International_Labour_Organization/ILO/organisation "
        "Rural_Housing_Trust/RHT/charity Food_Standards_Agency/FSA/watchdog "
        "National_Science_Foundation/NSF/foundation"
    ),
    "drug": (
        "metformin ibuprofen amoxicillin warfarin lisinopril sertraline prednisone atorvastatin omeprazole gabapentin "
        "naproxen doxycycline Zelvora Cardexin Lumatrin"
    ),
    "illness": (
        "asthma diabetes malaria measles gout shingles anaemia tuberculosis arthritis psoriasis pneumonia cholera "
        "lupus eczema"
    ),
    "condition": (
        "chronic_kidney_disease/CKD atrial_fibrillation/AF congestive_heart_failure/CHF deep_vein_thrombosis/DVT "
        "rheumatoid_arthritis/RA multiple_sclerosis/MS urinary_tract_infection/UTI coronary_artery_disease/CAD"
    ),
    "species": (
        "heron/bird otter/animal python/snake beetle/insect salmon/fish falcon/bird gecko/lizard spaniel/dog "
        "mare/horse octopus/creature moth/insect leopard/cat whale/mammal toad/creature bear/beast"
    ),
    "wild": ("pangolin axolotl narwhal wombat kiwi lemur capybara platypus manatee okapi albatross tapir lynx meerkat"),
    "wilds": (
        "penguins octopuses elephants bats sloths koalas dolphins owls wolves camels ants hummingbirds jellyfish "
        "beavers"
    ),
    "town": (
        "Lisbon/Portugal Nairobi/Kenya Oslo/Norway Lima/Peru Hanoi/Vietnam Accra/Ghana Warsaw/Poland Cairo/Egypt "
        "Vienna/Austria Dublin/Ireland Athens/Greece Bangkok/Thailand Havana/Cuba Helsinki/Finland"
    ),
    "landmark": (
        "the_Alhambra/palace the_Colosseum/arena Angkor_Wat/temple the_Brooklyn_Bridge/bridge the_Parthenon/temple "
        "the_Hoover_Dam/dam Edinburgh_Castle/castle the_Prado/museum the_Suez_Canal/canal the_Shard/tower"
    ),
    "feature": (
        "the_Danube/river Lake_Baikal/lake Mount_Kenya/mountain the_Gobi/desert Etna/volcano Sardinia/island "
        "the_Mekong/river Lake_Titicaca/lake Aconcagua/peak Tasmania/island"
    ),
    "work": (
        "The_Glass_Orchard Salt_and_Iron Winter_Harbour The_Ninth_Door Paper_Kings Low_Tide The_Last_Ferry Ember_Road "
        "Northern_Lights Small_Mercies Red_Meridian Afterglow The_Quiet_Year Driftwood"
    ),
    "concept": (
        "inflation/economics photosynthesis/biology osmosis/biology entropy/physics recursion/programming "
        "federalism/politics erosion/geology fermentation/chemistry encryption/computing natural_selection/biology "
        "compound_interest/finance machine_learning/computing stoicism/philosophy cubism/art arbitration/law"
    ),
    "software": (
        "Postgres Redis Docker Kotlin Django Terraform Rust Kafka Nginx Blender Flask SQLite Ansible Gradle Svelte "
        "Quillbase Tracelog Fluxon"
    ),
    "dish": ("risotto hummus kimchi paella sourdough ramen tofu ceviche goulash tiramisu porridge pesto couscous miso"),
    "food": ("sandwich cake pie apple sausage omelette pancake melon biscuit steak pear loaf"),
    "plant": ("basil lavender bamboo rosemary jasmine mint ivy rhubarb aloe sage"),
    "sport": ("curling rugby fencing cricket judo badminton lacrosse handball chess polo"),
    "happening": (
        "the_Bronze_Age_collapse the_Great_Fire the_Meiji_Restoration the_Dust_Bowl the_Crimean_War the_Reformation "
        "the_Gold_Rush the_Berlin_Airlift the_Enlightenment the_Suez_Crisis"
    ),
    "machine": ("pump generator printer engine boiler router dishwasher compressor conveyor server lift turbine"),
    "vehicle": ("van bus lorry taxi tram ferry tractor jeep motorbike ambulance"),
    "container": ("box drawer bag jar crate basket trunk envelope cupboard bucket"),
    "plan": ("basic premium family annual student business starter standard"),
    "year": ("1887 1904 1923 1948 1961 1975 1989 1996 2003 2011 2017 2022"),
    "number": ("two three four five six eight ten twelve twenty forty"),
    "day": ("Monday Tuesday Wednesday Thursday Friday Saturday Sunday"),
}
