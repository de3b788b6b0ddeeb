// A page with Teams' hooks. It keeps what it shows in IndexedDB, in the shape that Teams does.
// The markup is written out here, not taken from the product's table, so that a slip in that table fails a test.
const site = await (await fetch("/api/start")).json();
const PAGE = 10;
const WINDOW = 30;
const $ = (selector) => document.querySelector(selector);
const report = (event, details = {}) =>
  fetch("/api/event", { method: "POST", body: JSON.stringify({ event, ...details }), keepalive: true });
const sleep = (ms) => new Promise((done) => setTimeout(done, ms));

async function store(lines) {
  for (const [name, own] of Map.groupBy(lines, ({ db }) => db)) {
    const request = indexedDB.open(name, 1);
    request.onupgradeneeded = () => request.result.createObjectStore(own[0].store);
    await new Promise((done) => request.addEventListener("success", done));
    const transaction = request.result.transaction(own[0].store, "readwrite");
    for (const { store, key, value } of own) transaction.objectStore(store).put(value, key);
    await new Promise((done) => transaction.addEventListener("complete", done));
  }
}

function listChats(count) {
  const item = (value) => `<div role="treeitem" data-fui-tree-item-value="${value}">chat</div>`;
  const chats = site.chats.slice(0, count).map((id) => item(`OneGQL_Chat|${id}`));
  $("nav").innerHTML = chats.join("") + (count < site.chats.length ? item("RecentChats-load-next-page") : "");
  for (const [index, element] of [...$("nav").children].entries())
    element.onclick = () => (index < chats.length ? open(site.chats[index]) : setTimeout(listChats, 150, count + 2));
}

const row = ({ id, content }) =>
  `<div data-tid="chat-pane-message" data-mid="${id}" style="height:120px;display:flow-root"><div id="content-${site.idPrefix ?? ""}${id}">${content.replace(/ src="[^"]*"/g, "")}</div></div>`;

async function showImages() {
  for (const image of document.querySelectorAll("img:not([src])"))
    image.src = URL.createObjectURL(await (await fetch("/api/image")).blob());
}

async function open(clicked) {
  const id = site.opensInstead ?? clicked;
  report("open", { id });
  const lines = await (await fetch(`/api/history?id=${encodeURIComponent(id)}`)).json();
  const messages = lines.map(({ value }) => Object.values(value.messageMap)[0]);
  $("main").innerHTML = `<div id="chat-header-${id}"><h2 data-tid="chat-title">Same title</h2></div>
    <div data-tid="message-pane-list-viewport" style="height:500px;overflow:auto;overflow-anchor:none"></div>
    <div data-tid="ckeditor" contenteditable="true"></div><div id="pending"></div>
    <button data-tid="sendMessageCommands-FilePicker">+</button>
    <button data-tid="sendMessageCommands-send" data-track-thread-id="${site.sendsTo ?? id}">Send</button>`;
  for (const hook of site.without) $(`[data-tid="${hook}"]`)?.removeAttribute("data-tid");

  // Only some rows exist at a time, and it opens short of the end, where the user stopped reading.
  const viewport = $("main").children[1];
  compose(viewport);
  let end = Math.max(messages.length - site.unread, 0);
  let start = Math.max(end - PAGE, 0);
  let loading = false;
  const show = async () => {
    if (!site.storesNoHistory) await store(lines.slice(start, end));
    viewport.innerHTML = messages.slice(start, end).map(row).join("");
    showImages();
  };
  await show();
  viewport.scrollTop = viewport.scrollHeight;
  setInterval(async () => {
    const up = viewport.scrollTop === 0 && start > 0 && !site.loadsNoHistory;
    const down = viewport.scrollTop + 501 >= viewport.scrollHeight && end < messages.length;
    if (loading || !(up || down)) return;
    loading = true;
    $("main").insertAdjacentHTML("beforeend", '<div data-testid="virtual-list-loader"></div>');
    if (up && site.stalls) return;
    await sleep(150);
    const [before, top] = [start, viewport.scrollTop];
    if (up) start = Math.max(start - PAGE, 0);
    else end = Math.min(end + PAGE, messages.length);
    if (up) end = Math.min(end, start + WINDOW);
    else start = Math.max(start, end - WINDOW);
    await show();
    viewport.scrollTop = top + (before - start) * 120;
    $('[data-testid="virtual-list-loader"]').remove();
    loading = false;
  }, 50);
}

function compose(viewport) {
  const [editor, pending, attach, send] = [...$("main").children].slice(2);
  const files = [];
  if (site.extra) document.body.insertAdjacentHTML("afterbegin", site.extra);
  if (site.draft) setTimeout(() => editor.append(site.draft), 200);
  editor.onpaste = (event) => {
    const text = event.clipboardData.getData("text/plain");
    report("typed", { text });
    for (const line of text.split("\n"))
      editor.append(Object.assign(document.createElement("p"), { textContent: line }));
    if (site.switchesWhileTyping) send.dataset.trackThreadId = site.switchesWhileTyping;
  };
  attach.onclick = () => {
    const input = Object.assign(document.createElement("input"), { type: "file", multiple: true });
    document.body.append(input);
    input.onchange = async () => {
      pending.innerHTML = '<div role="progressbar"></div>';
      for (const { name } of input.files)
        pending.insertAdjacentHTML("beforeend", `<div data-tid="file-chiclet-${name}">${name}</div>`);
      await sleep(2000);
      for (const file of input.files) files.push([file.name, await file.text()]);
      pending.firstChild.remove();
    };
  };
  send.onclick = () => {
    const text = [...editor.childNodes].map((line) => line.textContent).join("\n");
    report("sent", { id: send.dataset.trackThreadId, text, files });
    if (site.losesSend) return;
    editor.innerHTML = pending.innerHTML = "";
    viewport.insertAdjacentHTML("beforeend", row({ id: Date.now(), content: "sent" }));
  };
}

async function search(query) {
  report("search", { query });
  $("nav").innerHTML = "";
  const found = await (await fetch(`/api/search?q=${encodeURIComponent(query)}`)).json();
  $("main").innerHTML = '<button data-tid="messages-tab">Messages</button><div id="results"></div>';
  $("main button").onclick = () => {
    $("#results").innerHTML = found
      .map(
        ({ id, imDisplayName, content }) => `<div data-tid="search-card">
          <div data-tid="message-app-card-header"><div>${imDisplayName}</div><div>Release plan</div></div>
          <div id="serp-message-card-content-${id}">${content}</div></div>`,
      )
      .join("");
  };
}

/** Shows whatever the test says is happening. */
async function followMeeting() {
  for (let inCall = false; ; await sleep(100)) {
    const { people, speaking, captions } = await (await fetch("/api/meeting")).json();
    if (inCall !== people.length > 0) {
      inCall = !inCall;
      document.title = inCall ? "Weekly sync | Microsoft Teams" : "Microsoft Teams";
      const tile = (name) =>
        `<div data-stream-type="Video" data-tid="${name}"><div data-tid="voice-level-stream-outline"></div></div>`;
      $("aside").innerHTML = inCall
        ? `<button id="hangup-button">Leave</button>${people.map(tile).join("")}<ul></ul>`
        : "<button>Join now</button>";
    }
    for (const tile of document.querySelectorAll("[data-stream-type]"))
      tile.firstChild.classList.toggle("vdi-frame-occlusion", speaking === tile.dataset.tid);
    for (const [index, [author, text]] of inCall ? captions.entries() : []) {
      if (!$("ul").children[index])
        $("ul").insertAdjacentHTML(
          "beforeend",
          `<li><span data-tid="author">${author}</span><div><span data-tid="closed-caption-text"></span></div></li>`,
        );
      $("ul").children[index].lastChild.firstChild.textContent = text;
    }
  }
}

await store(site.records);
document.body.innerHTML = `<div data-tid="app-bar-wrapper"><button data-tid="app-bar-chat">Chat</button></div>
  <input data-tid="AUTOSUGGEST_INPUT"><nav></nav><main></main><aside><button>Join now</button></aside>`;
$("input").onkeydown = ({ key, target }) => key === "Enter" && search(target.value);
$("aside").onclick = () => report("meeting click");
for (const hook of site.without) $(`[data-tid="${hook}"]`)?.removeAttribute("data-tid");
listChats(2);
if (site.hasMeeting) followMeeting();
