// Before the show starts, each slide gets the layout and the sizes at which it best fills its page.
const MOST_ENLARGEMENT = { dense: 2.2, plain: 3.5 };
const LEAST_FONT = 12;
const LEAST_FONT_OF_AN_UNWRAPPED_TABLE = 40;

function overflows(body) {
  return body.scrollHeight > body.clientHeight + 1 || body.scrollWidth > body.clientWidth + 1;
}

function fontSize(element) {
  return parseFloat(getComputedStyle(element).fontSize);
}

/** Sets a ceiling, so that the element still follows its parent if that shrinks further. */
function shrink(element, isTooLarge, least = LEAST_FONT) {
  let size = Math.ceil(fontSize(element));
  const share = fontSize(element) / fontSize(element.parentElement);
  while (isTooLarge() && size > least) element.style.fontSize = `min(${share}em, ${--size}px)`;
}

/** A table keeps each row on one line, unless its text would become too small for that. */
function unwrap(table, room) {
  const isTooWide = () => table.offsetWidth > room;
  table.classList.add("unwrapped");
  shrink(table, isTooWide, LEAST_FONT_OF_AN_UNWRAPPED_TABLE);
  if (!isTooWide()) return;
  table.classList.remove("unwrapped");
  table.style.fontSize = "";
}

/** Options are stacked, unless the text is larger with them in a row or beside their data. */
function arrangeOptions(body) {
  const layouts = ["stacked", "abreast", ...(body.querySelector(".data") ? ["split"] : [])];
  const sizes = layouts.map((layout) => {
    body.classList.add(layout);
    shrink(body, () => overflows(body));
    const size = fontSize(body);
    body.classList.remove(layout);
    body.style.fontSize = "";
    return size;
  });
  body.classList.add(layouts[sizes.indexOf(Math.max(...sizes))]);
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
  for (const table of body.querySelectorAll("table")) unwrap(table, room);
  for (const wide of body.querySelectorAll(".formula, pre, table")) {
    shrink(wide, () => Math.max(wide.offsetWidth, wide.scrollWidth) > room);
  }
  enlarge(images, 0.05);
  if (body.querySelector(".options")) arrangeOptions(body);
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
