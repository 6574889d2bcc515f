// Draws each live chart of charts.py when it first comes near the screen.
{
  const draw = async (place) => {
    const { spec, pages } = JSON.parse(place.firstElementChild.textContent);
    const pageOf = new Map(pages);
    const theme = matchMedia("(prefers-color-scheme: dark)").matches ? "dark" : "light";
    const options = { actions: false, renderer: "svg", tooltip: { theme } };
    const { view } = await vegaEmbed(place, spec, options);
    view.addEventListener("click", (_, mark) => {
      const page = pageOf.get(mark?.datum?.corpus);
      if (page) location.href = page;
    });
  };
  const watcher = new IntersectionObserver(
    (entries) => {
      for (const { target } of entries.filter((entry) => entry.isIntersecting)) {
        watcher.unobserve(target);
        draw(target);
      }
    },
    { rootMargin: "3000px" },
  );
  document.querySelectorAll(".live").forEach((place) => watcher.observe(place));
}
