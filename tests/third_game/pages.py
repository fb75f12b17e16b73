from battles.live.parts import Part
from battles.pages import Pages


class PilePages(Pages):
    start_link = "new-pile", "monkey", "Play Bananas"

    def parts(self, state, book, viewer):
        return {"pile": Part("pile", "bananas/battle.html#pile", state.bananas)}
