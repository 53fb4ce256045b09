// The drawing beside a board. Lengths are in its own units, in which text is 13 high.

function shape(tag, attributes, ...children) {
  const node = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) node.setAttribute(name, value);
  node.append(...children);
  return node;
}

// A subclass gives its `shapes` for a width and a height.
class Figure {
  constructor(root, cursor) {
    Object.assign(this, { root, cursor, svg: root.querySelector("svg") });
    new ResizeObserver(() => this.draw()).observe(root);
  }

  draw() {
    const unit = parseFloat(getComputedStyle(this.svg).fontSize) / 13;
    const [width, height] = [this.root.clientWidth / unit, this.root.clientHeight / unit];
    this.svg.setAttribute("viewBox", `0 0 ${width} ${height}`);
    this.svg.replaceChildren(shape("g", { "font-size": 13 }, ...this.shapes(width, height)));
  }
}
