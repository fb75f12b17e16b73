from accounts.models import User
from tests.accounts.people import PASSWORD

NAV_ROWS = """() => new Set([...document.querySelectorAll(".masthead nav a:not([hidden])")]
    .map((link) => link.offsetTop)).size"""


def test_a_guest_signs_up_and_finds_their_troop_on_another_device(phone, device):
    phone.copy_example()
    assert phone.page.evaluate(NAV_ROWS) == 1
    phone.tap("Account")
    phone.tap("Sign up")
    phone.type("Username", "Ana")
    phone.type("Password", PASSWORD)
    phone.type("Password confirmation", PASSWORD)
    phone.tap("Sign up")
    phone.shows("h1", "Ana")

    other = device()
    other.visit("/troops/")
    assert other.page.evaluate(NAV_ROWS) == 1
    other.tap("Sign in")
    other.type("Username", "ana")
    other.type("Password", PASSWORD)
    other.tap("Sign in", other.page.locator("main"))
    other.shows("main", "Red Fangs")

    # A breach of the content security policy on any of these fails the test.
    User.objects.update(is_staff=True, is_superuser=True)
    user = f"accounts/user/{User.objects.get().pk}"
    for page in ("accounts/user", f"{user}/change", f"{user}/delete", "accounts/invitation/add"):
        other.visit(f"/admin/{page}/")
        other.shows("#site-name", "Bandolier admin")
