// What the tests ask of a page.

/** The text of the matching elements that a reader can see. */
window.shown = (selector) =>
  [...document.querySelectorAll(selector)]
    .filter((element) => element.checkVisibility())
    .map((element) => element.textContent.trim());

/** The matching elements in a custom element's shadow root. */
window.inside = (host, selector) => [...document.querySelector(host).shadowRoot.querySelectorAll(selector)];

window.button = (kind) => inside("tally-reactions", `button[data-kind="${kind}"]`)[0];

/** A reaction button's count, with a star if it is pressed. */
window.reaction = (kind) =>
  (button(kind).textContent.match(/\d+/)?.[0] ?? "0") + (button(kind).ariaPressed === "true" ? "*" : "");

/** What the reaction bar announces. */
window.message = () => inside("tally-reactions", "[role=status]")[0].textContent;

window.ranking = () => inside("tally-top", "a").map((link) => link.textContent);

window.refusedByPolicy = [];
addEventListener("securitypolicyviolation", (event) => refusedByPolicy.push(event.violatedDirective));
