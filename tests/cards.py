"""Reading a message's components as they are sent, whether or not it is a card."""

BUTTON, MENU, TEXT, GALLERY, CONTAINER = 2, 3, 10, 12, 17
HEADING, STORY, STATE, FOOTER = 101, 102, 103, 104
AS_TEXT = "\N{VARIATION SELECTOR-15}"


def walk(components):
    for each in components:
        yield each
        yield from walk(each.get("components", ()))


def controls_in(components):
    return [each for each in walk(components) if each["type"] in {BUTTON, MENU}]


def is_card(components):
    return any(each["type"] == CONTAINER for each in components)


def words(components, which=None):
    """All of its text, or that of one id, with suits as they are typed."""
    texts = (each for each in walk(components) if each["type"] == TEXT and which in {None, each.get("id")})
    return "\n\n".join(each["content"] for each in texts).replace(AS_TEXT, "")


def news(before, after):
    """What an update of a card has to tell: all of it but the story so far. Closing tells nothing."""
    told, story = words(before, STORY), words(after, STORY)
    assert story.startswith(told), "a line of the story was lost"
    if before and not words(after, STATE):
        return ""
    parts = (story.removeprefix(told).strip("\n"), *(words(after, which) for which in (STATE, FOOTER, HEADING)))
    return "\n\n".join(filter(None, parts))
