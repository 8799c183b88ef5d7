// Lists each text or control of a table that is cut off, or that overlaps another.
(root) => {
  const SLACK = 1.5;
  const faults = [];
  const unseen = ".st-speaker, .st-cards, .st-spot, .st-ghost, svg";
  const isShown = (element) => !element.closest(unseen) && element.checkVisibility({ visibilityProperty: true });
  const pieces = [];
  const texts = document.createTreeWalker(root, NodeFilter.SHOW_TEXT);
  while (texts.nextNode()) {
    const node = texts.currentNode;
    if (!node.data.trim() || !isShown(node.parentElement)) continue;
    const range = document.createRange();
    range.selectNode(node);
    for (const box of range.getClientRects()) {
      // A line's box is taller than its letters.
      const inked = new DOMRect(box.x, box.y + box.height / 5, box.width, box.height * 0.6);
      pieces.push({ element: node.parentElement, box: inked, name: node.data.trim() });
    }
  }
  for (const element of root.querySelectorAll("button, input, .st-slot:not([data-empty])")) {
    const name = element.dataset.name ?? element.name ?? element.className;
    if (isShown(element)) pieces.push({ element, box: element.getBoundingClientRect(), name });
  }

  const inSight = [];
  for (const piece of pieces) {
    const { element, box, name } = piece;
    let scrolls = false;
    let scrolledAway = false;
    for (let frame = element; frame !== root.parentElement; frame = frame.parentElement) {
      const { overflowY } = getComputedStyle(frame);
      if (overflowY === "visible" && !frame.matches("button, .st, .st-felt, .st-paper")) continue;
      const edge = frame.getBoundingClientRect();
      const pastSide = box.left < edge.left - SLACK || box.right > edge.right + SLACK;
      const pastEnd = box.top < edge.top - SLACK || box.bottom > edge.bottom + SLACK;
      scrolls ||= overflowY === "auto" && frame !== root;
      scrolledAway ||= pastEnd;
      if (pastSide || (pastEnd && !scrolls)) faults.push(`cut by ${frame.className}: ${name}`);
    }
    if (!scrolledAway) inSight.push(piece);
  }

  inSight.forEach((one, index) => {
    for (const other of inSight.slice(index + 1)) {
      const [a, b] = [one.box, other.box];
      const width = Math.min(a.right, b.right) - Math.max(a.left, b.left);
      const height = Math.min(a.bottom, b.bottom) - Math.max(a.top, b.top);
      const nested = [one, other].some(({ element }, at) => element.matches("button, .st-slot") && element.contains([other, one][at].element));
      const oneLayer = one.element.closest(".st-menu") === other.element.closest(".st-menu");
      if (width > SLACK && height > SLACK && oneLayer && !nested) faults.push(`overlap: ${one.name} / ${other.name}`);
    }
  });
  return faults;
};
