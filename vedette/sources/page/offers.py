"""A product's price, currency and availability, where its page declares them: in JSON-LD, microdata or OpenGraph."""

import json
import math
import re
from collections.abc import Iterator
from contextlib import suppress
from typing import Any, NamedTuple

from selectolax.lexbor import LexborHTMLParser, LexborNode

from vedette.core.text import clean_text, one_line
from vedette.sources.html import outermost

_PRODUCTS = {"Product", "ProductGroup", "IndividualProduct", "ProductModel", "Book", "Event", "SoftwareApplication"}
_ON_OFFER = ("InStock", "LimitedAvailability", "OnlineOnly", "InStoreOnly", "PreOrder", "PreSale", "BackOrder")
_STATES = {name.lower(): name for name in (*_ON_OFFER, "OutOfStock", "SoldOut", "Discontinued", "MadeToOrder")}
_STATES |= {"oos": "OutOfStock", "available": "InStock", "availablefororder": "BackOrder"}  # OpenGraph's own
_WRAPPING = re.compile(r"\A(?:(?://|/\*) ?)?<!(?:\[CDATA\[|--)(?: ?\*/)?|(?:(?://|/\*) ?)?(?:\]\]|--)>(?: ?\*/)?\Z")


class Offer(NamedTuple):
    price: float | None
    currency: str | None
    availability: str | None


def offer_fields(tree: LexborHTMLParser) -> dict[str, Any]:
    """All three fields, or none. Where one notation leaves a field out, the next may have it."""
    found = [_best(list(offers(tree))) for offers in (_in_json_ld, _in_microdata, _in_open_graph)]
    fields = {
        name: next((each[place] for each in found if each and each[place] is not None), None)
        for place, name in enumerate(Offer._fields)
    }
    return {} if fields["price"] is None and fields["availability"] is None else fields


def _best(offers: list[Offer]) -> Offer | None:
    """The cheapest that can be had, in the currency of the first."""
    alike = [offer for offer in offers if offer.currency in (None, offers[0].currency)]
    return min(alike, key=_rank, default=None)


def _rank(offer: Offer) -> tuple[bool, float]:
    return offer.availability not in (None, *_ON_OFFER), math.inf if offer.price is None else offer.price


def _offer(price: Any, currency: Any, availability: Any) -> Offer:
    from vedette.sources.page.numbers import read_number

    written = clean_text(str(price)) if isinstance(price, str | int | float) else ""
    # The standards write a decimal point and no groups, though not every shop does.
    amount, _ = read_number(written, "." if re.fullmatch(r"\d+\.\d+", written) else None)
    state = one_line(clean_text(availability), 200).rpartition("/")[2] if isinstance(availability, str) else ""
    state = _STATES.get(re.sub(r"^schema:|[\s_-]", "", state.lower()), state)
    code = one_line(clean_text(currency), 10).upper() if isinstance(currency, str) else ""
    return Offer(amount, code or None, state or None)


def _in_json_ld(tree: LexborHTMLParser) -> Iterator[Offer]:
    nodes: list[dict[str, Any]] = []
    for block in tree.css("script[type*='ld+json' i]"):
        with suppress(ValueError, RecursionError):  # one broken block says nothing about the others
            nodes += _nodes(json.loads(_WRAPPING.sub("", block.text().strip()), strict=False))
    products = list(filter(_is_product, nodes))
    by_id = {str(node["@id"]): node for node in nodes if "@id" in node}
    if len({str(product.get("name")) for product in products}) > 1:
        return  # a page of many products has no price of its own
    for product in products:
        for variant in (product, *_objects(product.get("hasVariant"))):
            for named in _objects(variant.get("offers")):
                offer = by_id.get(str(named.get("@id")), {}) | named
                yield from map(_json_offer, _objects(offer.get("offers")) or [offer])


def _nodes(data: Any) -> Iterator[dict[str, Any]]:
    for node in _objects(data):
        yield node
        yield from _nodes([*_listed(node.get("@graph")), node.get("mainEntity")])


def _is_product(node: dict[str, Any]) -> bool:
    kinds = {str(kind).rpartition("/")[2] for kind in _listed(node.get("@type"))}
    return bool(kinds & _PRODUCTS) and ("offers" in node or "hasVariant" in node)


def _json_offer(offer: dict[str, Any]) -> Offer:
    # One with a type is another price, such as the one that is struck out.
    details = next((each for each in _objects(offer.get("priceSpecification")) if "priceType" not in each), {})
    price = offer.get("price", offer.get("lowPrice", details.get("price")))
    return _offer(price, offer.get("priceCurrency") or details.get("priceCurrency"), offer.get("availability"))


def _listed(value: Any) -> list[Any]:
    return value if isinstance(value, list) else [value]


def _objects(value: Any) -> list[dict[str, Any]]:
    return [each for each in _listed(value) if isinstance(each, dict)]


def _in_microdata(tree: LexborHTMLParser) -> Iterator[Offer]:
    products = outermost(tree.css("[itemtype$='schema.org/Product' i]"))
    if len(products) != 1:
        return
    others = {node.mem_id for node in products[0].css("[itemtype$='/Product' i] [itemtype$='/Product' i] *")}
    for node in [each for each in products[0].css("[itemprop=offers]") if each.mem_id not in others] or products:
        price = _property(node, "price") or _property(node, "lowPrice")
        yield _offer(price, _property(node, "priceCurrency"), _property(node, "availability"))


def _property(within: LexborNode, name: str) -> str | None:
    node = within.css_first(f"[itemprop={name}]")
    if node is None:
        return None
    return node.attributes.get("content") or node.attributes.get("href") or node.text(strip=True)


def _in_open_graph(tree: LexborHTMLParser) -> Iterator[Offer]:
    nodes = reversed(tree.css("meta[property^='product:'],meta[property^='og:price'],meta[property='og:availability']"))
    if tags := {
        (node.attributes["property"] or "").partition(":")[2]: node.attributes.get("content") for node in nodes
    }:
        price = tags.get("sale_price:amount") or tags.get("price:amount")
        yield _offer(price, tags.get("price:currency"), tags.get("availability"))
