// Before the show starts, each slide gets the layout and the sizes at which it best fills its page.
const MOST_ENLARGEMENT = { dense: 2.2, plain: 3.5 };
const LEAST_FONT = 12;

function overflows(body) {
  return body.scrollHeight > body.clientHeight + 1 || body.scrollWidth > body.clientWidth + 1;
}

function shrink(element, isTooLarge) {
  let size = parseFloat(getComputedStyle(element).fontSize);
  while (isTooLarge() && size > LEAST_FONT) element.style.fontSize = `${--size}px`;
}

function enlarge(images, factor) {
  for (const image of images) image.style.width = `${image.naturalWidth * factor}px`;
}

/** Gives the pictures all the room that the rest leaves, and returns their enlargement. */
function fill(body, images) {
  let fits = 0.05;
  let tooLarge = MOST_ENLARGEMENT[body.querySelector("[data-dense]") ? "dense" : "plain"];
  while (tooLarge - fits > 0.01) {
    const factor = (fits + tooLarge) / 2;
    enlarge(images, factor);
    if (overflows(body)) tooLarge = factor;
    else fits = factor;
  }
  enlarge(images, fits);
  return fits;
}

function fit(body) {
  const images = [...body.querySelectorAll("img")];
  const room = body.clientWidth;
  for (const wide of body.querySelectorAll(".formula, pre, table")) {
    shrink(wide, () => Math.max(wide.offsetWidth, wide.scrollWidth) > room);
  }
  enlarge(images, 0.05);
  shrink(body, () => overflows(body));
  if (!images.length) return;
  const stacked = fill(body, images);
  if (body.querySelector(".words")) {
    body.classList.add("beside");
    body.classList.toggle("beside", fill(body, images) > stacked * 1.05);
    fill(body, images);
  }
}

addEventListener("load", async () => {
  await Promise.all([...document.fonts].map((font) => font.load()));
  if (window.MathJax) await MathJax.startup.promise.then(() => MathJax.typesetPromise());
  // The speaker view lacks the style that hides this copy, which is meant for screen readers.
  for (const copy of document.querySelectorAll(".notes mjx-assistive-mml")) copy.remove();
  // One slide at a time, so that each step lays out only that one.
  for (const slide of document.querySelectorAll(".slides > section")) {
    slide.style.display = "flex";
    fit(slide.querySelector(".body"));
    slide.style.display = "";
  }
  await Reveal.initialize({
    width: 1920,
    height: 1080,
    margin: 0,
    maxScale: 4,
    minScale: 0.05,
    center: false,
    display: "flex",
    hash: true,
    controls: false,
    transition: "none",
    scrollActivationWidth: null,
    plugins: [RevealNotes],
  });
});
