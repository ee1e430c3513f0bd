"""A town of districts, with its errand, a seller of maps, and rumours of the region's own sites."""

from collections.abc import Sequence
from dataclasses import dataclass

from rules.basics import dice
from rules.dungeon.maps.score import SELLERS, sells_a_lie
from rules.invent.rooms import Room, plan_of, way
from rules.invent.site import Site
from rules.invent.teller import Teller
from rules.state.tables import Table, TableKind

_WALK_MINUTES = 10
_TOPICS = ("occupants", "fall", "door room")


@dataclass(frozen=True)
class Rumour:
    """That the site's fact called `topic` is `claim`."""

    site: Site
    topic: str
    claim: str
    text: str

    @property
    def is_true(self) -> bool:
        return self.claim == self.site.facts[self.topic]


def rumour(teller: Teller, site: Site, topic: str, *, true: bool) -> Rumour:
    if topic.endswith("room"):
        others = list(site.plan.areas[0].rooms[1:])
    else:
        table, at = ("occupants", 0) if topic == "occupants" else ("ruins", 1)
        others = [row.text.split(" | ")[at] for row in teller.lore[table].rows]
    truth = site.facts[topic]
    claim = truth if true else teller.rng.choice([each for each in others if each != truth])
    return Rumour(site, topic, claim, teller.knowing(site=site.name, claim=claim).say(f"{{talk of {topic}}}"))


def rumours_of(teller: Teller, sites: Sequence[Site]) -> list[Rumour]:
    """Two of each site, and one more of the first. A third of them are false."""
    topics = [teller.rng.sample(_TOPICS, 3) for _ in sites]
    subjects = [(site, each[turn]) for turn in range(3) for site, each in zip(sites, topics, strict=True)]
    subjects = subjects[: 2 * len(sites) + 1]
    false = teller.rng.sample(range(len(subjects)), len(subjects) // 3)
    return [rumour(teller, site, topic, true=n not in false) for n, (site, topic) in enumerate(subjects)]


def invent_town(teller: Teller, sites: Sequence[Site], rumours: Sequence[Rumour], *, accused_rightly: bool) -> Site:
    """`teller` knows the errand. The prize is in the first site, and the truth about the patron in the second."""
    teller = teller.knowing(site=teller.facts["town"])
    rooms = [Room.dealt(teller, table) for table in ("gates", "halls", "inns", "districts", "districts", "districts")]
    gate, hall, inn, square, lane, yard = rooms
    _sell_a_map(teller, gate, sites[0])
    hall.offer(teller.knowing(**sites[0].facts), "Talk to {patron}", "{patron says}")
    hall.offer(
        teller, "Read out the diary", "{patron exposed}" if accused_rightly else "{rival exposed}", needs="the diary"
    )
    for label, to_the_patron in (("Give it to {patron}", True), ("Give it to {rival}", False)):
        if to_the_patron == accused_rightly:
            ending, aside = "{patron ill}" if to_the_patron else "{rival ill}", "{unwise}"
        else:
            ending, aside = "{boon} {patron pays}" if to_the_patron else "{boon} {rival pays}", "{wise}"
        hall.offer(teller, label, ending, aside, needs=teller.facts["prize"], settles=True)
    square.furnish(teller, "{rival waits}")
    square.offer(teller, "Listen to {rival}", "{rival says}", "{true}" if accused_rightly else "{false}")
    asking = teller.knowing(there=sites[1].name, hex=sites[1].facts["hex"])
    inn.offer(asking, "Ask about {patron}", "{witness went}", "{reveal note}", tells_of=asking.facts["hex"])
    for number, each in enumerate(rumours):
        room, (look, label, saying) = (inn, lane, yard, square)[number % 4], teller.fields("gossips")
        telling, verdict = teller.knowing(hex=each.site.facts["hex"]), "{true}" if each.is_true else "{false}"
        room.furnish(teller, look)
        room.offer(telling, label, f'{saying} "{each.text}"', verdict + " {reveal note}", tells_of=telling.facts["hex"])
    streets = ((gate, hall), (gate, inn), (gate, square), (hall, square), (inn, lane), (lane, yard), (yard, square))
    plan = plan_of(rooms, (way(a, b) for a, b in streets), _WALK_MINUTES)
    folk = Table.of(teller.rows("streets", 6))
    tables: dict[TableKind, Table] = {
        "wandering": folk,
        "threat": folk,
        "discovery": Table.of(teller.rows("finds in town", 4)),
    }
    deeds = tuple(deed for room in rooms for deed in room.deeds)
    return Site(teller.facts["town"], plan, tables, deeds, (), {**teller.facts, "hall": hall.name})


def _sell_a_map(teller: Teller, gate: Room, site: Site) -> None:
    seller = teller.rng.choice(SELLERS)
    lie = sells_a_lie(seller, dice.roll("2d6", teller.rng).total)
    teller = teller.knowing(there=site.name, margin=rumour(teller, site, "key room", true=not lie).text)
    gate.furnish(teller, f"{{{seller} seller}}")
    gate.offer(
        teller, "Buy the map", "{map bought}", "{lying map}" if lie else "{honest map}", sells=site.name, lie=lie
    )
