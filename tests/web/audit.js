// Lists what on the page falls short of WCAG AA: unnamed controls, faint text, a forced tab order, sideways scrolling.
() => {
  const faults = [];
  const scope = document.querySelector("dialog[open]") ?? document.body;
  const pixel = new OffscreenCanvas(1, 1).getContext("2d", { willReadFrequently: true });

  function luminance(layers) {
    for (const colour of layers) {
      pixel.fillStyle = colour;
      pixel.fillRect(0, 0, 1, 1);
    }
    const linear = (value) => (value <= 0.04045 ? value / 12.92 : ((value + 0.055) / 1.055) ** 2.4);
    const [red, green, blue] = [...pixel.getImageData(0, 0, 1, 1).data].map((value) => linear(value / 255));
    return 0.2126 * red + 0.7152 * green + 0.0722 * blue;
  }

  function contrast(element, colour) {
    const layers = [];
    for (let each = element; each; each = each.parentElement) layers.unshift(getComputedStyle(each).backgroundColor);
    const [dark, light] = [luminance(layers), luminance([...layers, colour])].sort((a, b) => a - b);
    return (light + 0.05) / (dark + 0.05);
  }

  for (const element of scope.querySelectorAll("*")) {
    if (!element.checkVisibility() || element.closest(":disabled")) continue;
    const style = getComputedStyle(element);
    const fault = (what) => faults.push(`${what}: ${element.outerHTML.slice(0, 120)}`);
    const speaks = [...element.childNodes].some((node) => node.nodeType === Node.TEXT_NODE && node.data.trim());
    if (speaks && contrast(element, element.matches("text") ? style.fill : style.color) < 4.5) fault("faint text");
    if (element.matches("input[autocomplete], select, textarea") && contrast(element, style.borderColor) < 3) fault("faint edge");
    if (element.matches("input, select, textarea") && !(element.labels.length || element.ariaLabel)) fault("no label");
    if (element.matches("button, a") && !(element.innerText.trim() || element.ariaLabel)) fault("no name");
    if (element.matches("img:not([alt]), [role=img]:not([aria-label])")) fault("no description");
    if (element.tabIndex > 0) fault("out of order");
  }
  for (const box of [document.documentElement, ...scope.querySelectorAll(".panel-body, #felt")]) {
    if (box.scrollWidth > box.clientWidth) faults.push(`scrolls sideways: ${box.id || box.className || "the page"}`);
  }
  return faults;
}
