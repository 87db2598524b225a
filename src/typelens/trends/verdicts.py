"""The test of a whole matrix, in words."""

import pandas as pd


def verdict(first: str, second: str, link: pd.Series) -> str:
    """For a row of the links table."""
    pair, videos = f"{first} and {second}", f"{link['videos']} videos"
    return {
        "few_videos": f"Too few videos have both {pair} to test a link (only {link['videos']}).",
        "one_type": f"A link between {pair} cannot be tested, since one of them is the same throughout.",
        "no_link_found": f"No link between {pair} was found in {videos} (corrected p = {link['p']:.2g}).",
        "linked": f"{pair.capitalize()} are linked in {videos} (corrected p = {link['p']:.2g}).",
    }[link["status"]]
