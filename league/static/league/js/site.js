// Loaded before the page is drawn, so that a chosen theme never flashes the other one.
(() => {
  const root = document.documentElement;
  const systemDark = matchMedia("(prefers-color-scheme: dark)");
  const isDark = () => (root.dataset.theme ? root.dataset.theme === "dark" : systemDark.matches);

  // Storage throws where the browser blocks it; the choice then lasts for this page.
  try {
    if (localStorage.theme) root.dataset.theme = localStorage.theme;
  } catch {}

  function toggleTheme(button) {
    root.dataset.theme = isDark() ? "light" : "dark";
    button.setAttribute("aria-pressed", isDark());
    try {
      // Choosing what the system already shows goes back to following it.
      if (isDark() === systemDark.matches) localStorage.removeItem("theme");
      else localStorage.theme = root.dataset.theme;
    } catch {}
  }

  document.addEventListener("DOMContentLoaded", () => {
    for (const button of document.querySelectorAll(".theme-toggle")) button.setAttribute("aria-pressed", isDark());
    for (const tab of document.querySelectorAll(".tabs [aria-current]")) {
      tab.parentElement.scrollLeft = tab.offsetLeft - (tab.parentElement.clientWidth - tab.clientWidth) / 2;
    }
    for (const button of document.querySelectorAll("[data-share]")) button.hidden = !navigator.share;
    document.querySelector('[aria-invalid="true"]')?.focus();
  });

  document.addEventListener("click", ({ target }) => {
    const toggle = target.closest(".theme-toggle");
    if (toggle) toggleTheme(toggle);
    if (target.closest("[data-print]")) print();
    if (target.closest("[data-full-screen]")) root.requestFullscreen?.();
    const copier = target.closest("[data-copy]");
    if (copier) {
      document.getElementById(copier.dataset.copy).select();
      // navigator.clipboard needs HTTPS, which a club's own network lacks.
      if (document.execCommand("copy")) copier.textContent = copier.dataset.copied;
    }
    if (target.closest("[data-share]")) {
      // The link preview's title is in the league's language. A dismissed share sheet rejects, which is no fault.
      const title = document.querySelector('[property="og:title"]')?.content ?? document.title;
      navigator.share({ title, url: location.href }).catch(() => {});
    }
  });

  // Captured, so that it runs before htmx sends the form.
  document.addEventListener(
    "submit",
    (event) => {
      const question = event.submitter?.dataset.confirm ?? event.target.dataset.confirm;
      if (question && !confirm(question)) {
        event.preventDefault();
        event.stopPropagation();
      }
    },
    true,
  );
})();
