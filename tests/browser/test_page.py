import re
from pathlib import Path

from playwright.sync_api import expect

from tests.test_demo import SECRETS

README = Path(__file__).parents[2] / "README.md"


def test_the_readmes_commands_run_in_the_order_printed_and_escape_keeps_what_was_typed(demo):
    adventure, sample, own, _ = re.findall(r"`(/[a-z][^`]*)`", README.read_text(encoding="utf-8"))
    expect(demo.send("gm", adventure)).to_contain_text("An adventure begins")
    expect(demo.view("player").get_by_role("button", name="Buy the map")).to_be_in_viewport()
    demo.send("gm", sample)
    demo.tap("gm", "Play the sample instead")
    assert "deep in the treasure vaults" in demo.text("player")
    box = demo.page.get_by_role("dialog")
    demo.send("gm", own)
    demo.page.keyboard.press("Escape")
    expect(box).to_be_hidden()
    demo.send("gm", own)
    box.get_by_role("textbox").fill("exit - hall")
    for _ in range(3):
        demo.page.keyboard.press("Escape")
    expect(box.get_by_role("textbox")).to_have_value("exit - hall")
    box.get_by_role("button", name="Submit").click()
    demo.tap("gm", "Enter")
    assert "You are in exit" in demo.text("player")
    assert own not in demo.text("player")
    expect(demo.view("gm").get_by_role("button", name="Send")).to_be_in_viewport(ratio=1)


def test_the_sample_is_played_out_of_the_keep_by_the_bots_buttons_and_the_player_gets_no_secret(demo):
    page, sent_to_the_player = demo.page, []
    page.on("response", lambda got: got.url.endswith("player/table/view") and sent_to_the_player.append(got))
    demo.tap("gm", "Play the sample")
    demo.tap("player", "Explore")
    assert "inkwell" in demo.tap("gm", "GM notes").text_content()
    demo.tap("player", "iron door")
    expect(page.locator("#step")).to_contain_text("waits for its GM")
    demo.tap("gm", "Allow")
    for _ in range(20):
        if "out in the open" in demo.text("player"):
            break
        control = demo.view("player").get_by_role("button", name=re.compile("Way out|Press on")).last
        expect(control).to_be_in_viewport()
        control.click()
        demo.settle()
    assert "You are at Old Keep" in demo.text("player")
    everything = demo.text("player") + sent_to_the_player[-1].text()
    assert [secret for secret in SECRETS if secret in everything] == []
    demo.send("player", "/map show")
    picture = demo.view("player").locator("img").last
    expect(picture).to_be_in_viewport()
    expect(picture).not_to_have_js_property("naturalWidth", 0)


def test_suggestions_complete_a_command_and_a_mistake_keeps_what_was_typed(demo):
    demo.tap("gm", "Play the sample")
    view = demo.view("player")
    field = view.get_by_role("combobox", name="Command")
    field.press_sequentially("/map tr")
    expect(view.get_by_role("listbox").get_by_role("option")).to_have_count(1)
    field.press("Tab")
    field.press_sequentially("cry")
    expect(view.get_by_role("listbox").get_by_role("option")).to_have_count(1)
    view.get_by_role("listbox").get_by_role("option", name="crypts").click()
    view.get_by_role("button", name="Send").click()
    expect(demo.latest("player")).to_contain_text("treasure vaults > crypts")

    demo.send("player", "/party rest hours: 9999")
    expect(view.get_by_role("alert")).to_contain_text("720")
    expect(field).to_have_value("/party rest hours: 9999")


def test_an_upload_a_text_box_and_a_download_in_the_second_channel(demo):
    page, markup = demo.page, "<img src=x> **b** [a](https://b.c)"
    page.get_by_role("button", name="#second-table").click()
    expect(demo.view("gm").locator("article")).to_have_count(0)
    with page.expect_file_chooser() as chooser:
        demo.view("gm").get_by_role("button", name="Attach").click()
    chooser.value.set_files({"name": "tomb.mmd", "mimeType": "text/plain", "buffer": b"graph TD\nexit --- hall"})
    demo.send("gm", "/prep site name: Tomb")
    expect(demo.view("gm").get_by_text("Referee used /prep site")).to_be_in_viewport()
    demo.tap("gm", "Save")

    demo.send("gm", "/prep site name: Tomb")
    box = page.get_by_role("dialog")
    expect(box.get_by_role("textbox")).to_have_value(re.compile("exit - hall"))
    box.get_by_role("textbox").fill(f'exit - hall\nexit: (aloud) "{markup}"')
    box.get_by_role("button", name="Submit").click()
    expect(box).to_be_hidden()
    demo.tap("gm", "Enter")
    expect(demo.latest("player").locator("blockquote")).to_have_text(markup)
    expect(page.locator("blockquote *")).to_have_count(0)

    with page.expect_download() as download:
        demo.send("gm", "/gm export").get_by_role("link").click()
    assert b"Tomb" in download.value.path().read_bytes()


def test_a_reload_keeps_the_game_the_channel_and_whose_view_it_is(demo):
    demo.page.get_by_role("button", name="#second-table").click()
    demo.send("gm", "/party start sample: True")
    demo.send("gm", "/prep show site: Old Keep")
    demo.send("player", "/party status")
    before = demo.text("gm"), demo.text("player")
    demo.page.reload()
    demo.settle()
    assert (demo.text("gm"), demo.text("player")) == before
    assert "ossuary" in before[0]
    assert "ossuary" not in before[1]
    assert not re.search(r"\*\*|__|\\", before[0])
    expect(demo.page.locator("#player article").last).to_be_in_viewport()
    assert demo.page.locator("#gm").is_visible() == (demo.page.viewport_size["width"] == 1280)
