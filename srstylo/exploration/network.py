"""The network of nearest neighbours as GEXF, which Gephi opens."""

import re
from collections.abc import Mapping, Sequence

from lxml.builder import ElementMaker
from lxml.etree import tostring

from srstylo.exploration.resemblance import Resemblance

_NAMESPACE = "http://www.gexf.net/1.2draft"
_NOT_XML = re.compile("[\x00-\x1f\ud800-\udfff\ufffe\uffff]")


def gexf(texts: Resemblance, fields: Mapping[str, Sequence[str | None]]) -> bytes:
    """A node for each text, with its value in each of `fields`, and weighted links."""
    tag = ElementMaker(namespace=_NAMESPACE, nsmap={None: _NAMESPACE})
    columns = (
        tag.attribute(id=str(at), title=_clean(name), type="string")
        for at, name in enumerate(fields)
    )
    nodes = []
    for node, label in enumerate(texts.labels):
        values = (
            tag.attvalue({"for": str(at), "value": _clean(value)})
            for at, column in enumerate(fields.values())
            if (value := column[node]) is not None
        )
        nodes.append(tag.node(tag.attvalues(*values), id=str(node), label=_clean(label)))
    edges = (
        tag.edge(id=str(at), source=str(one), target=str(other), weight=f"{weight:g}")
        for at, ((one, other), weight) in enumerate(texts.links().items())
    )
    graph = tag.graph(
        tag.attributes({"class": "node"}, *columns),
        tag.nodes(*nodes),
        tag.edges(*edges),
        defaultedgetype="undirected",
    )
    whole = tag.gexf(graph, version="1.2")
    return bytes(tostring(whole, encoding="UTF-8", xml_declaration=True, pretty_print=True))


def _clean(text: str) -> str:
    return _NOT_XML.sub(" ", text)
