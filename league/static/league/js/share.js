// Sharing a round: its picture and text through the phone's share sheet, or the text by copying.
(() => {
  const card = document.getElementById("share");
  if (!card) return;
  const [text, picture] = [card.querySelector("textarea"), card.querySelector("img")];
  const [share, copy] = [card.querySelector("[data-share-sheet]"), card.querySelector("[data-copy-text]")];
  let files = [];

  // Fetched ahead, since a share sheet opens only straight after a tap.
  async function fetchPicture() {
    if (!card.open || files.length || !navigator.canShare) return;
    const response = await fetch(picture.src).catch(() => null);
    if (response?.ok) files = [new File([await response.blob()], "pitwall.png", { type: "image/png" })];
  }

  share.hidden = !navigator.share;
  share.addEventListener("click", () => {
    const withPicture = files.length && navigator.canShare({ files });
    // A dismissed share sheet rejects, which is no fault.
    navigator.share({ text: text.value, ...(withPicture ? { files } : {}) }).catch(() => {});
  });
  copy.addEventListener("click", () => {
    text.select();
    // navigator.clipboard needs HTTPS, which a club's own network lacks.
    if (document.execCommand("copy")) copy.textContent = copy.dataset.copied;
  });
  card.addEventListener("toggle", fetchPicture);
  fetchPicture();
})();
