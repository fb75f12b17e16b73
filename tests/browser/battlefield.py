"""The map of a Monkeys With Guns battle, driven by its squares."""

from playwright.sync_api import expect

ON_SCREEN = """([x, y]) => {
  const board = document.getElementById("board") ?? document.getElementById("map");
  const point = new DOMPoint(x, y).matrixTransform(board.getScreenCTM());
  return [point.x, point.y];
}"""


class Map:
    def __init__(self, phone):
        self.phone, self.page = phone, phone.page

    @classmethod
    def of_a_new_battle(cls, phone):
        phone.set_up_battle()
        phone.page.get_by_label("Play on a map").check()
        phone.page.get_by_label("The map's terrain").select_option("empty")
        phone.tap("Start the battle")
        return cls(phone)

    def use(self, *tools):
        self.page.get_by_label("Map tools").click()
        for tool in tools:
            self.page.get_by_role("radio", name=tool).check()
        self.page.get_by_label("Map tools").click()

    def marker(self, id):
        return self.page.locator(f"#marker-{id} .disc")

    def pixel_of(self, marker):
        box = self.marker(marker).bounding_box()
        return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2

    def tap_marker(self, id):
        self._click(*self.pixel_of(id))

    def drag_marker(self, id, square):
        self._drag(self.pixel_of(id), square)

    def pixel(self, x, y):
        self.page.locator("svg.map").scroll_into_view_if_needed()
        return self.page.evaluate(ON_SCREEN, [x, y])

    @property
    def confirm(self):
        return self.page.locator("#map-confirm")

    def token(self, id):
        return self.page.locator(f"#token-{id}")

    def square_of(self, id):
        return [int(self.token(id).get_attribute(f"data-{axis}")) for axis in "xy"]

    def drag(self, start, end):
        self._drag(self.pixel(start[0] + 0.5, start[1] + 0.5), end)

    def _drag(self, pixel, end):
        self.phone.taps += 1
        self.page.mouse.move(*pixel)
        self.page.mouse.down()
        self.page.mouse.move(*self.pixel(end[0] + 0.5, end[1] + 0.5), steps=4)
        self.page.mouse.up()
        self.phone.settle()

    def bring(self, id, *square):
        self.drag(self.square_of(id), square)
        self.has(id, *square)

    def has(self, id, x, y):
        expect(self.token(id)).to_have_attribute("transform", f"translate({x}.5 {y}.5)")

    def tap(self, x, y):
        self._click(*self.pixel(x, y))

    def _click(self, *pixel):
        self.phone.taps += 1
        self.page.mouse.click(*pixel)
        self.phone.settle()

    def tap_token(self, id):
        self.tap(*(axis + 0.5 for axis in self.square_of(id)))

    def touch(self, *frames):
        """Each frame has the pixels of the fingers that are down."""
        session = self.page.context.new_cdp_session(self.page)
        kinds = ["touchStart", *["touchMove"] * (len(frames) - 1), "touchEnd"]
        for kind, fingers in zip(kinds, [*frames, []], strict=True):
            points = [{"x": x, "y": y, "id": id} for id, (x, y) in enumerate(fingers)]
            session.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points})

    @property
    def view(self):
        return [float(n) for n in self.page.locator("svg.map").get_attribute("viewBox").split()]
