from urllib.parse import urljoin

import pypdfium2
from playwright.sync_api import expect

from tests.browser import look


def downloaded_text(page):
    answer = page.request.get(page.get_by_role("link", name="Download the PDF").evaluate("link => link.href"))
    with pypdfium2.PdfDocument(answer.body()) as document:
        return [each.get_textpage().get_text_range() for each in document]


def test_a_family_chooses_a_kit_and_sees_its_pages(page, serve):
    page.goto(serve().url)
    page.get_by_role("link", name="Choose what to print").first.click()
    count = page.get_by_role("status")
    expect(count).to_have_text("5 pages")
    page.get_by_label("Small:").check()
    page.get_by_label("Stickers, 20 mm").check()
    expect(count).to_have_text("3 pages")
    expect(page.get_by_alt_text("Page 3")).not_to_have_js_property("naturalWidth", 0)

    page.get_by_label("Names").fill("Zoë\n太郎")
    expect(count).to_contain_text("cannot print")
    expect(page.get_by_role("link", name="Download the PDF")).to_be_hidden()
    page.get_by_label("Names").fill("Zoë\n<b>Bo & Co")
    expect(count).to_have_text("4 pages")
    text = downloaded_text(page)
    assert "50 cm" in text[0] and "20 mm" in text[2] and "Zoë" in text[3] and "<b>Bo & Co" in text[3]

    page.get_by_label("The whole kit").check()
    assert "Calibration" not in " ".join(downloaded_text(page))
    page.get_by_label("Add the calibration sheet").check()
    assert "Calibration" in downloaded_text(page)[-1]

    page.get_by_label("Terrorarium").check()
    expect(count).to_have_text("8 pages")
    page.get_by_label("The whole kit").check()
    assert "Calibration" not in " ".join(downloaded_text(page))


def test_a_spare_for_an_old_kit(page, serve):
    page.goto(serve().url + "print.html?game=panic-lab")
    page.get_by_label("Spares only").check()
    expect(page.get_by_role("status")).to_have_text("Tick what you have lost.")
    page.get_by_role("checkbox", name="the red lab").check()
    page.get_by_label("Match an older kit").check()
    expect(page.get_by_role("status")).to_have_text("1 page")
    address = page.get_by_role("link", name="Download the PDF").evaluate("link => link.href")
    kit = page.request.get(address.replace("kit.pdf", "kit.json")).json()
    assert (kit["kit_format"], [piece["name"] for piece in kit["pieces"]]) == (1, ["lab:red"])
    beyond = urljoin(address, kit["previews"][0].replace("1.png", "2.png"))
    assert page.request.get(beyond).status == 404


def test_the_home_page_prints_a_first_game_and_leads_to_everything(page, serve):
    page.goto(url := serve().url)
    buttons = page.get_by_role("link", name="A4")
    expect(buttons).to_have_count(2)
    for button, most in zip(buttons.all(), (5, 8), strict=True):
        address = button.evaluate("link => link.href").replace("kit.pdf", "kit.json")
        assert page.request.get(address).json()["pages"] <= most
    look(page, "home")
    for name in ("Solve a photo", "Referee a film", "Standings", "Past games"):
        address = page.get_by_role("link", name=name).get_attribute("href")
        assert page.request.get(urljoin(url, address)).ok, name

    page.get_by_role("link", name="Stickers for bought dice").click()
    expect(page.get_by_role("status")).to_have_text("1 page")
    assert "16 mm" in downloaded_text(page)[0]
