"""Players' text, small screens and screen readers."""

from playwright.sync_api import expect

MARKUP = "<img src=x onerror=f()>"


def test_markup_stays_text_and_every_screen_fits_and_passes_axe(host, scan):
    table = host("--code", "owl", "--title", f"</title>{MARKUP}", "--bots", "1")
    phone = scan(table.link, size=(320, 568), reduced_motion="no-preference")
    findings = []

    def check(name):
        phone.page.evaluate("Promise.all(document.getAnimations().map((each) => each.finished))")
        phone.photograph(f"small {name}")
        findings.extend(phone.serious_findings() + phone.overflowing())
        expect(phone.page.locator('img[src="x"]')).to_have_count(0)

    phone.reads("This table has a code")
    check("code")
    phone.write("owl").tap("Join").reads("Type your name").sit(MARKUP)
    check("lobby")
    phone.tap("Start", "Surprise me", "Play in this world", "Make my own").write(MARKUP)
    check("form")
    phone.tap("Suggest the rest", "Play this Prophet")
    for tab in ("Story", "Sheet", "Table", "Rules", "Menu"):
        phone.tap(tab)
        check(tab)
        if tab in ("Story", "Sheet", "Table"):
            expect(phone.page.locator("dialog")).to_contain_text(MARKUP)
        phone.page.keyboard.press("Escape")
        expect(phone.page.locator("dialog")).to_have_count(0)

    phone.page.set_viewport_size({"width": 568, "height": 320})
    check("landscape")
    phone.page.set_viewport_size({"width": 320, "height": 568})
    usual = phone.page.locator(".sentence").evaluate("(each) => parseFloat(getComputedStyle(each).fontSize)")
    phone.devtools.send("Page.setFontSizes", {"fontSizes": {"standard": 24}})
    expect(phone.page.locator(".sentence")).to_have_css("font-size", f"{usual * 1.5:g}px")
    check("large text")
    assert not findings
