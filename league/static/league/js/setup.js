// Conveniences for the set-up pages, all of which work without them.
for (const select of document.querySelectorAll("[data-own-zone]")) {
  const zone = Intl.DateTimeFormat().resolvedOptions().timeZone;
  if ([...select.options].some((option) => option.value === zone)) select.value = zone;
}

// A link to a setting opens the group that it is folded in. A setting with several menus numbers them from 0.
function showLinkedField() {
  const id = location.hash.slice(1);
  const field = document.getElementById(id) ?? document.getElementById(`${id}_0`);
  const group = field?.closest("details");
  if (!group) return;
  group.open = true;
  field.scrollIntoView({ block: "center" });
  field.focus({ preventScroll: true });
}
showLinkedField();
addEventListener("hashchange", showLinkedField);
