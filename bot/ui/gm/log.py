"""An entry of the GM's log: the truth beside what the players were told."""

from bot.ui.gm.notes import describe_notes
from bot.ui.players.events import story
from bot.ui.players.log import heading
from bot.ui.text import lines
from rules.basics.characters import Members
from rules.events import public, secret
from rules.events.secret import Entry


def gm_log_entry(entry: Entry, members: Members) -> str:
    told = entry.told
    events = (*told.events, *entry.noted)
    marks = [heading(entry.number, told, members)]
    if not told.events:
        marks.append("secret")
    if any(_by_hand(event, as_gm=told.as_gm) for event in events):
        marks.append("**set by hand**")
    if told.undone:
        marks.append("**undone**")
    said = "" if any(isinstance(event, secret.Undone) for event in events) else story(told.events, members)
    truth = describe_notes(entry.noted)
    if said and truth:
        said, truth = f"*Told:* {said}", f"*Truth:* {truth}"
    return lines(" · ".join(marks), said, truth)


def _by_hand(event: public.PublicEvent | secret.SecretEvent, *, as_gm: bool) -> bool:
    match event:
        case secret.StageRolled():
            return event.chosen_by_gm
        case secret.ReallyIn():
            return event.by_hand
        case secret.MapRolledAlone():
            return event.typed
        case secret.MapMade():
            return event.maker_from == "typed"
        case secret.TrulyPlaced() | secret.SetInSecret() | secret.MapRedrawn():
            return True
        case public.Consulted():
            return event.d20 is None
        case public.MapChanged():
            return event.how in {"damaged", "mended", "removed"}
        case public.CharacterChanged():
            return as_gm and bool(event.before and event.after)
    return isinstance(event, public.TimeSet | public.SettingChanged | public.OrienteerSwapped)
