// The browser's half of the address: it alone touches the history.
// Streamlit drops a script in which a less-than sign stands before a letter, so there is none here.
window.textgauge ??= (() => {
  const called = new Set();
  const scrolledTo = new Map(); // by address
  let lastPath = location.pathname;
  let wantedScroll = null;

  const main = () => document.querySelector('[data-testid="stMain"]');
  // Streamlit takes this for Back, and redraws from the address.
  const announce = () => dispatchEvent(new PopStateEvent("popstate"));

  function replace(query) {
    const address = new URL(location.href);
    address.search = query;
    if (address.href !== location.href) history.replaceState({}, "", address);
  }

  function write(path, query) {
    if (path !== location.pathname) return false; // the visitor has moved on
    if (path !== lastPath) wantedScroll ??= 0;
    if (wantedScroll === 0) main()?.scrollTo(0, 0);
    lastPath = path;
    replace(query);
    return true;
  }

  function finish(path, query) {
    if (!write(path, query)) return;
    if (wantedScroll) scrollOnceDrawn(wantedScroll, 20);
    wantedScroll = null;
    showOpenTab();
  }

  // On a phone the row of tabs is wider than the screen.
  function showOpenTab() {
    const tab = main().querySelector('[role="tab"][aria-selected="true"]');
    const row = tab?.closest('[role="tablist"]');
    if (!row) return;
    const hidden = tab.getBoundingClientRect().right - row.getBoundingClientRect().right;
    if (hidden > 0) row.scrollBy(hidden + row.clientWidth / 4, 0);
  }

  function scrollOnceDrawn(top, tries) {
    main().scrollTo(0, top);
    const isDrawing = top - main().scrollTop > 1 || main().querySelector('[data-stale="true"]');
    if (isDrawing && tries) setTimeout(scrollOnceDrawn, 50, top, tries - 1);
  }

  function go(address) {
    scrolledTo.set(location.href, main().scrollTop); // the last scroll's event may be yet to come
    if (new URL(address, location.href).href !== location.href) history.pushState({}, "", address);
    wantedScroll = location.hash ? null : 0; // Streamlit scrolls to a section itself
    announce();
  }

  // After a lost connection Streamlit sends the address that the page was opened with.
  function open(received) {
    const [theirs, ours] = [received, location.search].map((query) => new URLSearchParams(query));
    if (String(theirs) !== String(ours)) announce();
  }

  function choose(name, value) {
    const parameters = new URLSearchParams(location.search);
    if (value) parameters.set(name, value);
    else parameters.delete(name);
    history.replaceState({}, "", `${location.pathname}?${parameters}`);
    announce();
  }

  // The button's code may still be on its way.
  function press(selector, tries = 600) {
    const button = document.querySelector(selector);
    if (button) button.click();
    else if (tries) setTimeout(press, 50, selector, tries - 1);
  }

  function onClick(event) {
    if (event.ctrlKey || event.metaKey || event.shiftKey || event.altKey) return;
    const link = event.target.closest('[data-testid="stMain"] a[href^="/"]');
    const choice = event.target.closest("button[data-parameter]");
    if (link) {
      event.preventDefault();
      go(link.href);
    } else if (choice) {
      choose(choice.dataset.parameter, choice.value);
    } else if (event.target.closest('[data-testid="stSidebarNav"] a')) {
      setTimeout(closeMenu);
    }
  }

  // In a narrow window the menu covers the page. Streamlit closes it only on phones that it knows.
  function closeMenu() {
    document.querySelector('[data-testid="stSidebarCollapseButton"] button')?.click();
  }

  // A box sends what was typed when it loses the focus, which Safari does not give to buttons.
  function onPointerDown(event) {
    if (event.target.closest(".stButton, .stMenuButton")) document.activeElement?.blur();
  }

  function onScroll(event) {
    if (event.target === main()) scrolledTo.set(location.href, main().scrollTop);
  }

  function onBackOrForward(event) {
    if (event.isTrusted && !location.hash) wantedScroll = scrolledTo.get(location.href) ?? 0;
  }

  // A restarted server knows none of the controls on screen, and would drop their first change.
  function onConnection([{ target }]) {
    if (target.dataset.testConnectionState === "CONNECTED") announce();
  }

  new MutationObserver(onConnection).observe(document.querySelector(".stApp"), {
    attributeFilter: ["data-test-connection-state"],
  });
  addEventListener("click", onClick, true);
  addEventListener("pointerdown", onPointerDown, true);
  addEventListener("scroll", onScroll, true);
  addEventListener("popstate", onBackOrForward);

  const functions = { open, write, finish, go, press };
  return (id, name, values) => {
    if (called.has(id)) return; // Streamlit runs a script again when it moves on the page
    called.add(id);
    functions[name](...values);
  };
})();
