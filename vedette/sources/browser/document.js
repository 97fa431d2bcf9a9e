// The page as it is shown, as HTML that needs no script or style sheet to be read. The page itself is left as it is.
(() => {
  const VOID = new Set("area base br col embed hr img input link meta source track wbr".split(" "));
  const NEVER_SHOWN = new Set("html head title base link meta script source track option optgroup".split(" "));
  const LEFT_OUT = new Set(["style", "noscript", "template"]);
  const ESCAPES = { "&": "&amp;", "<": "&lt;", ">": "&gt;", '"': "&quot;" };
  const escape = (text) => text.replace(/[&<>"]/g, (character) => ESCAPES[character]);

  const childrenOf = (element) => {
    const assigned = element.localName === "slot" && element.assignedNodes ? element.assignedNodes() : [];
    return assigned.length ? assigned : [...(element.shadowRoot ?? element).childNodes];
  };

  const attributesOf = (element, style, isHidden) => {
    const name = element.localName;
    const attributes = new Map([...element.attributes].map((each) => [each.name, each.value]));
    const flag = (key, isSet) => (isSet ? attributes.set(key, "") : attributes.delete(key));
    if (element.getAttribute("hidden") !== "until-found") flag("hidden", isHidden);
    if (name === "option") flag("selected", element.selected);
    if (name === "input" && ["checkbox", "radio"].includes(element.type)) flag("checked", element.checked);
    else if (name === "input" && element.type === "password") attributes.delete("value");
    else if (name === "input" && (element.value || attributes.has("value"))) attributes.set("value", element.value);
    // The reader guesses from classes and inline styles, so they must not say other than what was computed.
    const seemsHidden = /hid|invisible|none/.test(`${attributes.get("class")} ${attributes.get("style")}`);
    if (seemsHidden && !isHidden) attributes.set("style", "visibility:visible");
    if (style.textDecorationLine.includes("line-through"))
      attributes.set("style", `${attributes.get("style") ?? ""};text-decoration:line-through`);
    return [...attributes].map(([key, value]) => ` ${key}="${escape(value)}"`).join("");
  };

  let visibleElements = 0;
  const write = (node, isVisible) => {
    if (node.nodeType === Node.TEXT_NODE) return isVisible === false ? "" : escape(node.data);
    if (node.nodeType !== Node.ELEMENT_NODE) return "";
    const name = node.localName;
    if (LEFT_OUT.has(name) || (name === "meta" && node.httpEquiv)) return "";
    const style = getComputedStyle(node);
    const visibleBefore = visibleElements;
    const seen = style.visibility === "visible";
    visibleElements += seen;

    // Only a frame of the page's own origin can be reached.
    const framed = name === "iframe" && node.contentDocument?.body;
    const children = childrenOf(framed || node);
    // An invisible element may have visible children, and then only its own text is hidden.
    const isSeenInPart = !seen && children.some((child) => child.checkVisibility?.({ visibilityProperty: true }));
    let inner;
    if (name === "script") inner = /json/i.test(node.type) ? node.textContent.replace(/<\//g, "<\\/") : "";
    else if (name === "textarea") inner = escape(node.value);
    else inner = children.map((child) => write(child, !isSeenInPart)).join("");

    const isHidden = !NEVER_SHOWN.has(name) && (style.display === "none" || visibleElements === visibleBefore);
    const tag = framed ? "div" : name;
    return `<${tag}${attributesOf(node, style, isHidden)}>${VOID.has(name) ? "" : `${inner}</${tag}>`}`;
  };
  return `<!doctype html>${write(document.documentElement)}`.toWellFormed();
})();
