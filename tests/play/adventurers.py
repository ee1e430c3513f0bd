"""People who play an adventure by taps alone. They look at the stored game only to choose where to go."""

import re
from itertools import cycle

from rules.inside.rooms import shut_links
from tests.table import Said, controls, label_of


class Adventurers:
    def __init__(self, table, *people, between_taps=None):
        self.table, self.people, self.between_taps = table, cycle(people), between_taps
        self.who, self.story, self.last = people[0], [], None

    async def begin(self, **options):
        return self.heard(await self.who("party adventure", **options))

    def heard(self, said):
        self.story.append(said)
        if said.public:
            self.last = Said([said.card], said.result)
        return said

    @property
    def told(self):
        return "\n".join(said.public for said in self.story)

    def offers(self, label):
        return any(each.startswith(label) for each in self.last.labels)

    async def tap(self, label, option=None):
        """Each in turn. A move that is another's is refused, and the next tries it."""
        if self.between_taps:
            await self.between_taps()
        for _ in range(8):
            self.who = next(self.people)
            said = await (self.who.choose(self.last, label, option) if option else self.who.tap(self.last, label))
            if said.public or said.labels:
                return self.heard(said)
        raise AssertionError(said.private)

    async def settle(self):
        """Until the party knows where it is, and is free to move."""
        while stuck := next(filter(self.offers, ("Look about", "Press on", "Force it")), None):
            await self.tap(stuck)

    async def walk_to(self, room):
        for _ in range(100):
            await self.settle()
            game = await self.table.game(self.who.channel)
            here = game.party.position.known
            if here.room == room:
                return
            plan, ways = game.plan(here.site), game.progress(here.site).ways
            keys = {
                frozenset(map(str.lower, e.link)) for e in game.script.locks if e.key in game.party.adventure.carried
            }
            to = plan.in_plain_sight().without_lines(shut_links(game, here.site) - keys).route(here.room, room)[1]
            if way := next((each for each in ways if (each.room, each.to) == (here.room, to)), None):
                ids = (each for each in controls(self.last.card) if each["custom_id"].endswith(f":way:{way.number}"))
                await self.tap(label_of(next(ids)))
            else:
                await self.tap("Go to", to if plan.area_of(to) == here.area else f"{plan.area_of(to)} (map roll)")
        raise AssertionError(self.told[-2000:])

    async def do(self, deed):
        await self.walk_to(deed.room)
        return await self.tap(deed.label)

    async def leave(self):
        game = await self.table.game(self.who.channel)
        await self.walk_to(game.plan(game.party.position.known.site).first_room)
        await self.tap("Way out: leave")

    async def cross_to(self, place):
        if f"making for {place}" not in self.last.public:
            await self.tap("Head for", place)
        for _ in range(200):
            if self.offers("Enter") and f"You are at **{place}**" in self.last.public:
                return await self.tap("Enter")
            cards = [label for label in self.last.labels if re.search("[♥♣♠♦]|Joker", label)]
            risk = re.search(r"Draw again \(\D*(\d+)%", " ".join(self.last.labels))
            if cards:
                await self.tap(max(cards, key=lambda card: ("LOST" not in card, card != "Joker", card)))
            elif risk and int(risk[1]) > 25:
                await self.tap("End watch")
            else:
                await self.tap(next(filter(self.offers, ("Draw", "Next watch"))))
        raise AssertionError(self.told[-2000:])

    async def fetch_the_prize(self):
        """From the town's gate, and back to it."""
        game = await self.table.game(self.who.channel)
        town, goal = (site.name for site in game.atlas.sites[:2])
        prize = next(deed.needs for deed in game.script.deeds if deed.settles)
        key = next(lock.key for lock in game.script.locks if lock.site == goal)
        await self.leave()
        await self.cross_to(goal)
        for thing in (key, prize):
            await self.do(next(deed for deed in game.script.deeds if deed.gives == thing))
        await self.leave()
        await self.cross_to(town)

    async def play_it_through(self):
        deeds = (await self.table.game(self.who.channel)).script.deeds
        await self.do(next(deed for deed in deeds if deed.sells))
        await self.do(next(deed for deed in deeds if deed.tells_of))
        await self.fetch_the_prize()
        await self.do(next(deed for deed in deeds if deed.settles))
        question = await self.tap("End the adventure")
        return self.heard(await self.who.tap(question, "End it"))
