function applyFilters() {
  const shown = new Set([...document.querySelectorAll("input:checked")].map((box) => box.value));
  for (const remark of document.querySelectorAll(".remark")) {
    remark.hidden = !shown.has(remark.dataset.kind) || !shown.has(remark.dataset.outcome);
  }
}

function showType(event) {
  const tip = document.getElementById("type");
  const { form, type } = event.target.dataset;
  document.querySelectorAll(".pointed").forEach((run) => run.classList.remove("pointed"));
  tip.hidden = !type;
  if (type) {
    document.querySelectorAll(`[data-form="${form}"]`).forEach((run) => run.classList.add("pointed"));
    tip.textContent = type;
    tip.style.left = `${event.clientX + 8}px`;
    tip.style.top = `${event.target.getBoundingClientRect().bottom + 4}px`;
  }
}

document.addEventListener("change", applyFilters);
document.addEventListener("mouseover", showType);
applyFilters();
