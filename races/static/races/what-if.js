// The order is kept here as well as in the form, so that a quick thumb never loses a tap to a slow network.
(() => {
  const form = () => document.getElementById("what-if");
  let order = form().elements.order.value.split("-").filter(Boolean);
  let latest;

  async function show() {
    const query = new URLSearchParams(new FormData(form()));
    query.set("order", order.join("-"));
    const address = (latest = `?${query}`);
    const response = await fetch(address).catch(() => null);
    const text = await response?.text();
    if (address !== latest) return;
    const fresh = response?.ok && new DOMParser().parseFromString(text, "text/html").getElementById("what-if");
    if (!fresh) return location.assign(address);
    const focused = document.activeElement.id;
    form().replaceChildren(...fresh.childNodes);
    order = form().elements.order.value.split("-").filter(Boolean);
    document.getElementById(focused)?.focus({ preventScroll: true });
    history.replaceState(null, "", address);
  }

  form().addEventListener("submit", (event) => {
    event.preventDefault();
    const tap = event.submitter;
    if (!tap) return;
    const placed = order.includes(tap.value);
    order = placed ? order.filter((driver) => driver !== tap.value) : [...order, tap.value];
    tap.setAttribute("aria-pressed", !placed);
    show();
  });
  form().addEventListener("change", show);
})();
