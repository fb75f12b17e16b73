from core.caches import SizedCache


def test_a_cache_drops_the_least_used_by_size_and_keeps_nothing_bigger_than_itself():
    cache = SizedCache("small", {"OPTIONS": {"MEGABYTES": 1}})
    for key, size in {"a": 400_000, "b": 400_000, "huge": 2_000_000, "c": 400_000}.items():
        cache.set(key, b"x" * size)
        cache.get("a")
    assert [key for key in ("a", "b", "c", "huge") if cache.get(key)] == ["a", "c"]
