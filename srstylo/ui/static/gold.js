// The arrow keys move between the gaps of a word. Space and Enter need no help.

const gaps = [...document.querySelectorAll(".letters input")];

for (const [at, gap] of gaps.entries()) {
  gap.addEventListener("keydown", ({ key }) => {
    gaps[at + { ArrowLeft: -1, ArrowRight: 1 }[key]]?.focus();
  });
}
