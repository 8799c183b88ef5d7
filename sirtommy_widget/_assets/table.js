// src/keeping/choices.ts
function noteChoice(shelf, { name, value }) {
  if (name !== "panel") shelf.write("setting", name, value);
}
function recalled(shelf, settings) {
  return settings.unchosen.flatMap((name) => {
    const value = shelf.readOne("setting", name);
    const isWhole = typeof value === (name === "language" ? "string" : "boolean");
    const differs = value !== settings[name];
    return isWhole && differs ? [{ type: "recall", name, value }] : [];
  });
}

// src/keeping/shelf.ts
var VERSION = "sirtommy.1.";
var WRITTEN = "sirtommy-written";
var Shelf = class {
  constructor(storage = () => localStorage) {
    this.storage = storage;
  }
  storage;
  /** What could not be stored. It lasts as long as the page. */
  unsaved = /* @__PURE__ */ new Map();
  get failing() {
    return this.unsaved.size > 0;
  }
  /** Every entry of one kind that is whole, by its name. */
  read(kind, isWhole) {
    const prefix = `${VERSION}${kind}.`;
    const entries = /* @__PURE__ */ new Map();
    for (const key of this.keys(kind)) {
      const entry2 = this.get(key);
      if (isWhole(entry2)) entries.set(key.slice(prefix.length), entry2);
    }
    return entries;
  }
  readOne(kind, name) {
    return this.get(`${VERSION}${kind}.${name}`);
  }
  /** Each entry has a key of its own, so two tabs never overwrite each other's. */
  write(kind, name, entry2) {
    const key = `${VERSION}${kind}.${name}`;
    try {
      this.storage().setItem(key, JSON.stringify(entry2));
      this.unsaved.delete(key);
    } catch {
      this.unsaved.set(key, entry2);
    }
  }
  remove(kind, name) {
    this.removeKey(`${VERSION}${kind}.${name}`);
  }
  clear(kind) {
    for (const key of this.keys(kind)) this.removeKey(key);
  }
  keys(kind) {
    const keys = /* @__PURE__ */ new Set([...this.storedKeys(), ...this.unsaved.keys()]);
    return [...keys].filter((key) => key.startsWith(`${VERSION}${kind}.`));
  }
  get(key) {
    try {
      return this.unsaved.get(key) ?? JSON.parse(this.storage().getItem(key) ?? "null");
    } catch {
      return null;
    }
  }
  removeKey(key) {
    this.unsaved.delete(key);
    try {
      this.storage().removeItem(key);
    } catch {
    }
  }
  storedKeys() {
    try {
      return Object.keys(this.storage());
    } catch {
      return [];
    }
  }
};
function hasFields(entry2, fields) {
  if (typeof entry2 !== "object" || entry2 === null) return false;
  return Object.entries(fields).every(([name, types]) => {
    const value = entry2[name];
    return types.split(" ").includes(value === null ? "null" : typeof value);
  });
}

// src/keeping/tally.ts
function noteResult(shelf, deal, status, time) {
  const known = shelf.readOne("result", deal);
  if (!isResult(known) || known.status === "playing") shelf.write("result", deal, { status, time });
}
function tallyOf(shelf, inPlay) {
  const results = [...shelf.read("result", isResult)].filter(([deal, { status }]) => deal !== inPlay || status !== "playing").map(([, result2]) => result2).sort((a2, b2) => a2.time - b2.time);
  const tally = { played: results.length, won: 0, streak: 0, best: 0 };
  if (results.at(-1)?.status === "playing") results.pop();
  for (const { status } of results) {
    if (status === "won") tally.won += 1;
    tally.streak = status === "won" ? tally.streak + 1 : 0;
    tally.best = Math.max(tally.best, tally.streak);
  }
  return tally;
}
function isResult(entry2) {
  return hasFields(entry2, { status: "string", time: "number" });
}

// src/keeping/games.ts
var GAMES_KEPT = 20;
var Games = class {
  constructor(shelf = new Shelf()) {
    this.shelf = shelf;
  }
  shelf;
  /** What the last snapshot said of each game. Only a change is written. */
  told;
  lastTime = 0;
  get failing() {
    return this.shelf.failing;
  }
  tally(state) {
    return tallyOf(this.shelf, state.standard && state.status === "playing" ? state.deal : null);
  }
  /**
   * Says whether anything was written. The first snapshot is only noted: it may come from a saved
   * notebook, and must not bring back an old state or a game that was forgotten.
   */
  follow(kept) {
    const before = this.told;
    this.told = new Map(kept.map((game) => [game.id, JSON.stringify(game)]));
    const changed = kept.filter(({ id }) => before && before.get(id) !== this.told?.get(id));
    for (const game of changed) this.store(game);
    return changed.length > 0;
  }
  /** Those that this table could open, the latest first. */
  recent({ kernel, attempt }) {
    return this.all().filter(
      (game) => game.id !== attempt && (game.record || game.kernel === kernel)
    );
  }
  /** An untouched table offers the game that the player last had, unless that is over. */
  offer(state) {
    if (!state.untouched || state.assignment) return void 0;
    const size = ({ rules }) => `${rules.piles} ${rules.ranks} ${rules.suits}`;
    const own = this.recent(state).filter((game) => handled(game) && size(game) === size(state));
    const [last] = own.sort((a2, b2) => handled(b2) - handled(a2));
    return last?.status === "playing" ? last : void 0;
  }
  has(id) {
    return !this.failing && isGame(this.shelf.readOne("game", id));
  }
  forget() {
    this.shelf.clear("game");
    this.shelf.clear("result");
  }
  all() {
    return [...this.shelf.read("game", isGame).values()].sort((a2, b2) => b2.time - a2.time);
  }
  store({ replaces, result: result2, ...game }) {
    const { shelf } = this;
    const time = Math.max(Date.now(), this.lastTime + 1);
    this.lastTime = time;
    const known = shelf.readOne("game", game.id);
    const last = Math.max(game.handled, isGame(known) ? handled(known) : 0);
    const isOnlyDealt = !(game.moves || known || replaces);
    if (!isOnlyDealt) shelf.write("game", game.id, { ...game, handled: last, time });
    if (result2 && game.deal) noteResult(shelf, game.deal, result2, time);
    if (replaces && !known && !shelf.failing) shelf.remove("game", replaces);
    if (!known) this.makeRoom(game.id);
  }
  /** Code's games go first, so that a loop cannot push out the player's, and then abandoned tries. */
  makeRoom(latest) {
    const all = this.all();
    const isAbandoned = (game) => game.status === "playing" && all.some((other) => game.deal && other.deal === game.deal && handled(other) > handled(game));
    const worth = (game) => handled(game) ? 2 - Number(isAbandoned(game)) : 0;
    const others = all.filter(({ id }) => id !== latest).sort((a2, b2) => worth(b2) - worth(a2));
    for (const { id } of others.slice(GAMES_KEPT)) this.shelf.remove("game", id);
  }
};
function handled(game) {
  return game.handled ?? (game.by_hand ? game.time : 0);
}
function isGame(entry2) {
  const fields = {
    id: "string",
    kernel: "string",
    deal: "string null",
    record: "string null",
    status: "string",
    score: "number",
    by_hand: "boolean",
    strategy: "string null",
    time: "number"
  };
  const rules = { piles: "number", ranks: "number", suits: "number" };
  return hasFields(entry2, fields) && hasFields(entry2.rules, rules);
}

// src/keeping/work.ts
var Work = class {
  constructor(shelf) {
    this.shelf = shelf;
  }
  shelf;
  told;
  /** As with other games, the first snapshot is only noted, and only a change is written. */
  follow(now) {
    const before = this.told;
    this.told = now;
    if (!before || !now?.name) return;
    const isNewName = before.name !== now.name;
    const changed = now.deals.filter((deal, at) => deal.record !== before.deals[at]?.record);
    if (!isNewName && !changed.length) return;
    const games = { ...this.of(now, now.name)?.games };
    for (const { deal, record, redo, status } of isNewName ? now.deals : changed) {
      if (record && !games[deal]?.done) games[deal] = { record, redo, done: status !== "playing" };
    }
    const work = { assignment: now.id, name: now.name, games, time: Date.now() };
    this.shelf.write("work", keyOf(now, now.name), work);
    const oldKey = isNewName && now.formerName && keyOf(now, now.formerName);
    if (oldKey && oldKey !== keyOf(now, now.name) && !this.shelf.failing) {
      this.shelf.remove("work", oldKey);
    }
  }
  of(assignment, name) {
    const entry2 = this.shelf.readOne("work", keyOf(assignment, name));
    return isWork(entry2) ? entry2 : void 0;
  }
  latest({ id }) {
    const all = [...this.shelf.read("work", isWork).values()];
    return all.filter(({ assignment }) => assignment === id).sort((a2, b2) => b2.time - a2.time)[0];
  }
};
function keyOf({ id }, name) {
  const words = name.normalize().toLowerCase().replaceAll("ё", "е").trim().split(/\s+/);
  return `${id}.${words.sort().join(" ")}`;
}
function isWork(entry2) {
  const fields = { assignment: "string", name: "string", games: "object", time: "number" };
  if (!hasFields(entry2, fields)) return false;
  const games = Object.values(entry2.games);
  return games.every((game) => hasFields(game, { record: "string", done: "boolean" }));
}

// src/link/predict.ts
var UNKNOWN_CARD = "?";
function predict(snapshot, pending) {
  let state = snapshot;
  let following = true;
  for (const action of pending) {
    if (action.type === "set" || action.type === "recall") {
      state = { ...state, settings: { ...state.settings, [action.name]: action.value } };
      continue;
    }
    if (action.type === "seek") state = { ...state, at: action.at };
    const move = action.type === "move" && state.moves.find(({ move: move2 }) => move2 === action.move);
    if (move && following) state = carry(state, move);
    else following = false;
  }
  return state;
}
function carry(state, made) {
  const { card } = made;
  const outdated = {
    moves: state.moves.filter((other) => !clash(made, other)),
    plan: state.plan && { ...state.plan, move: null },
    coach: state.coach && { ...state.coach, hint: null, peek: null }
  };
  if (!card) return { ...state, ...outdated, card: UNKNOWN_CARD, stock: state.stock - 1 };
  const placedOn = made.kind === "place" ? made.pile : null;
  return {
    ...state,
    ...outdated,
    card: state.card === card ? null : state.card,
    piles: state.piles.map(
      (cards, pile) => pile === placedOn ? [...cards, card] : cards.filter((other) => other !== card)
    ),
    foundations: state.foundations.map(
      (cards, index) => index === made.foundation ? [...cards, card] : cards
    )
  };
}
function clash(made, other) {
  return made.card === other.card || made.foundation !== void 0 && made.foundation === other.foundation || made.kind === "place" && made.pile === other.pile;
}

// src/link/queue.ts
var FIRST_RESEND_MS = 500;
var SLOWEST_RESEND_MS = 2e3;
var ActionQueue = class {
  constructor(transport) {
    this.transport = transport;
  }
  transport;
  client = Math.random().toString(36).slice(2);
  pending = [];
  /** Resends since Python last answered. */
  resends = 0;
  /** The latest action's number. */
  seq = 0;
  timer;
  push(action, epoch) {
    this.pending.push({ ...action, seq: ++this.seq, epoch });
    if (this.timer === void 0) this.awaitAnswer();
    this.transport.sync(this.batch());
  }
  acknowledge(acknowledged) {
    const left = this.pending.filter(({ seq }) => seq > (acknowledged[this.client] ?? 0));
    const progressed = left.length < this.pending.length;
    this.pending = left;
    if (progressed) this.stop();
    if (left.length && this.timer === void 0) this.awaitAnswer();
  }
  stop() {
    clearTimeout(this.timer);
    this.timer = void 0;
    this.resends = 0;
  }
  awaitAnswer() {
    const wait = Math.min(FIRST_RESEND_MS * Math.max(1, this.resends), SLOWEST_RESEND_MS);
    this.timer = setTimeout(() => {
      this.resends += 1;
      this.awaitAnswer();
      this.transport.resend(this.batch());
    }, wait);
  }
  batch() {
    return { client: this.client, actions: [...this.pending] };
  }
};

// src/link/link.ts
var RESENDS_UNTIL_BUSY = 2;
var LEAVE_THE_GAME_ALONE = [
  "step",
  "watch",
  "set",
  "recall",
  "hint",
  "peek",
  "reveal",
  "record",
  "forget"
];
var Link = class {
  shelf = new Shelf();
  games = new Games(this.shelf);
  work = new Work(this.shelf);
  /** Counts the player's own changes to the game, each of which pauses a strategy. */
  interventions = 0;
  model;
  alive = true;
  hasRecalled = false;
  /** With no kernel, the drawer and the language still work. */
  localSettings = [];
  onRecord;
  views = /* @__PURE__ */ new Set();
  queue = new ActionQueue({
    sync: (batch) => {
      this.model?.set("_actions", batch);
      this.model?.save_changes();
    },
    resend: (batch) => {
      try {
        this.model?.send(batch);
        this.changed();
      } catch {
        this.lose();
      }
    }
  });
  /** Returns the function that disconnects. */
  connect(model) {
    this.model = model;
    this.games.follow(this.confirmed?.kept ?? []);
    this.work.follow(this.confirmed?.assignment ?? null);
    model.on("change:_state", () => {
      this.alive = true;
      if (this.games.follow(this.confirmed?.kept ?? [])) dispatchEvent(new Event(WRITTEN));
      this.work.follow(this.confirmed?.assignment ?? null);
      this.queue.acknowledge(model.get("_state").acknowledged);
      this.recall();
      this.changed();
    });
    model.on("msg:custom", ({ client, record }) => {
      if (client === this.queue.client) this.onRecord?.(record);
    });
    model.on("comm_live_update", () => this.lose());
    this.recall();
    return () => this.queue.stop();
  }
  /** Returns the function that unsubscribes. */
  subscribe(view) {
    this.views.add(view);
    return () => this.views.delete(view);
  }
  /** What Python last said; missing for a moment while a new table is being made. */
  get confirmed() {
    const state = this.model?.get("_state");
    return state?.rules ? state : void 0;
  }
  get predicted() {
    return this.confirmed && predict(this.confirmed, this.alive ? this.queue.pending : this.localSettings);
  }
  get pending() {
    return this.queue.pending.length;
  }
  /** By this a view can tell whether the player has done anything since it last looked. */
  get sent() {
    return this.queue.seq;
  }
  get kernel() {
    if (!this.alive) return "gone";
    return this.queue.resends >= RESENDS_UNTIL_BUSY ? "busy" : "ready";
  }
  /** Why Python refused the latest action, if that came from this page. */
  get refusal() {
    const refusal = this.confirmed?.refusal;
    return refusal?.client === this.queue.client && !this.pending ? refusal : void 0;
  }
  send(action) {
    if (!this.confirmed) return;
    if (!LEAVE_THE_GAME_ALONE.includes(action.type)) this.interventions += 1;
    if (action.type === "set") noteChoice(this.shelf, action);
    if (this.alive) this.queue.push(action, this.confirmed.epoch);
    else if (action.type === "set") this.localSettings.push(action);
    this.changed();
  }
  /** A numbered deal's record is in the snapshot. Any other holds the deck, and must be asked for. */
  withRecord(use) {
    const record = this.confirmed?.record;
    if (record && !(this.alive && this.pending)) {
      use(record);
    } else {
      this.onRecord = use;
      this.send({ type: "record" });
    }
  }
  forget() {
    this.games.forget();
    this.send({ type: "forget" });
    dispatchEvent(new Event(WRITTEN));
  }
  lose() {
    this.alive = false;
    this.queue.stop();
    this.changed();
  }
  recall() {
    const settings = this.confirmed?.settings;
    if (this.hasRecalled || !settings?.unchosen) return;
    this.hasRecalled = true;
    for (const action of recalled(this.shelf, settings)) this.send(action);
  }
  changed() {
    for (const view of this.views) view();
  }
};

// node_modules/lit-html/lit-html.js
var t = globalThis;
var i = (t4) => t4;
var s = t.trustedTypes;
var e = s ? s.createPolicy("lit-html", { createHTML: (t4) => t4 }) : void 0;
var h = "$lit$";
var o = `lit$${Math.random().toFixed(9).slice(2)}$`;
var n = "?" + o;
var r = `<${n}>`;
var l = document;
var c = () => l.createComment("");
var a = (t4) => null === t4 || "object" != typeof t4 && "function" != typeof t4;
var u = Array.isArray;
var d = (t4) => u(t4) || "function" == typeof t4?.[Symbol.iterator];
var f = "[ 	\n\f\r]";
var v = /<(?:(!--|\/[^a-zA-Z])|(\/?[a-zA-Z][^>\s]*)|(\/?$))/g;
var _ = /-->/g;
var m = />/g;
var p = RegExp(`>|${f}(?:([^\\s"'>=/]+)(${f}*=${f}*(?:[^ 	
\f\r"'\`<>=]|("|')|))|$)`, "g");
var g = /'/g;
var $ = /"/g;
var y = /^(?:script|style|textarea|title)$/i;
var x = (t4) => (i3, ...s2) => ({ _$litType$: t4, strings: i3, values: s2 });
var b = x(1);
var w = x(2);
var T = x(3);
var E = /* @__PURE__ */ Symbol.for("lit-noChange");
var A = /* @__PURE__ */ Symbol.for("lit-nothing");
var C = /* @__PURE__ */ new WeakMap();
var P = l.createTreeWalker(l, 129);
function V(t4, i3) {
  if (!u(t4) || !t4.hasOwnProperty("raw")) throw Error("invalid template strings array");
  return void 0 !== e ? e.createHTML(i3) : i3;
}
var N = (t4, i3) => {
  const s2 = t4.length - 1, e4 = [];
  let n2, l3 = 2 === i3 ? "<svg>" : 3 === i3 ? "<math>" : "", c2 = v;
  for (let i4 = 0; i4 < s2; i4++) {
    const s3 = t4[i4];
    let a2, u2, d2 = -1, f2 = 0;
    for (; f2 < s3.length && (c2.lastIndex = f2, u2 = c2.exec(s3), null !== u2); ) f2 = c2.lastIndex, c2 === v ? "!--" === u2[1] ? c2 = _ : void 0 !== u2[1] ? c2 = m : void 0 !== u2[2] ? (y.test(u2[2]) && (n2 = RegExp("</" + u2[2], "g")), c2 = p) : void 0 !== u2[3] && (c2 = p) : c2 === p ? ">" === u2[0] ? (c2 = n2 ?? v, d2 = -1) : void 0 === u2[1] ? d2 = -2 : (d2 = c2.lastIndex - u2[2].length, a2 = u2[1], c2 = void 0 === u2[3] ? p : '"' === u2[3] ? $ : g) : c2 === $ || c2 === g ? c2 = p : c2 === _ || c2 === m ? c2 = v : (c2 = p, n2 = void 0);
    const x2 = c2 === p && t4[i4 + 1].startsWith("/>") ? " " : "";
    l3 += c2 === v ? s3 + r : d2 >= 0 ? (e4.push(a2), s3.slice(0, d2) + h + s3.slice(d2) + o + x2) : s3 + o + (-2 === d2 ? i4 : x2);
  }
  return [V(t4, l3 + (t4[s2] || "<?>") + (2 === i3 ? "</svg>" : 3 === i3 ? "</math>" : "")), e4];
};
var S = class _S {
  constructor({ strings: t4, _$litType$: i3 }, e4) {
    let r3;
    this.parts = [];
    let l3 = 0, a2 = 0;
    const u2 = t4.length - 1, d2 = this.parts, [f2, v2] = N(t4, i3);
    if (this.el = _S.createElement(f2, e4), P.currentNode = this.el.content, 2 === i3 || 3 === i3) {
      const t5 = this.el.content.firstChild;
      t5.replaceWith(...t5.childNodes);
    }
    for (; null !== (r3 = P.nextNode()) && d2.length < u2; ) {
      if (1 === r3.nodeType) {
        if (r3.hasAttributes()) for (const t5 of r3.getAttributeNames()) if (t5.endsWith(h)) {
          const i4 = v2[a2++], s2 = r3.getAttribute(t5).split(o), e5 = /([.?@])?(.*)/.exec(i4);
          d2.push({ type: 1, index: l3, name: e5[2], strings: s2, ctor: "." === e5[1] ? I : "?" === e5[1] ? L : "@" === e5[1] ? z : H }), r3.removeAttribute(t5);
        } else t5.startsWith(o) && (d2.push({ type: 6, index: l3 }), r3.removeAttribute(t5));
        if (y.test(r3.tagName)) {
          const t5 = r3.textContent.split(o), i4 = t5.length - 1;
          if (i4 > 0) {
            r3.textContent = s ? s.emptyScript : "";
            for (let s2 = 0; s2 < i4; s2++) r3.append(t5[s2], c()), P.nextNode(), d2.push({ type: 2, index: ++l3 });
            r3.append(t5[i4], c());
          }
        }
      } else if (8 === r3.nodeType) if (r3.data === n) d2.push({ type: 2, index: l3 });
      else {
        let t5 = -1;
        for (; -1 !== (t5 = r3.data.indexOf(o, t5 + 1)); ) d2.push({ type: 7, index: l3 }), t5 += o.length - 1;
      }
      l3++;
    }
  }
  static createElement(t4, i3) {
    const s2 = l.createElement("template");
    return s2.innerHTML = t4, s2;
  }
};
function M(t4, i3, s2 = t4, e4) {
  if (i3 === E) return i3;
  let h2 = void 0 !== e4 ? s2._$Co?.[e4] : s2._$Cl;
  const o3 = a(i3) ? void 0 : i3._$litDirective$;
  return h2?.constructor !== o3 && (h2?._$AO?.(false), void 0 === o3 ? h2 = void 0 : (h2 = new o3(t4), h2._$AT(t4, s2, e4)), void 0 !== e4 ? (s2._$Co ??= [])[e4] = h2 : s2._$Cl = h2), void 0 !== h2 && (i3 = M(t4, h2._$AS(t4, i3.values), h2, e4)), i3;
}
var R = class {
  constructor(t4, i3) {
    this._$AV = [], this._$AN = void 0, this._$AD = t4, this._$AM = i3;
  }
  get parentNode() {
    return this._$AM.parentNode;
  }
  get _$AU() {
    return this._$AM._$AU;
  }
  u(t4) {
    const { el: { content: i3 }, parts: s2 } = this._$AD, e4 = (t4?.creationScope ?? l).importNode(i3, true);
    P.currentNode = e4;
    let h2 = P.nextNode(), o3 = 0, n2 = 0, r3 = s2[0];
    for (; void 0 !== r3; ) {
      if (o3 === r3.index) {
        let i4;
        2 === r3.type ? i4 = new k(h2, h2.nextSibling, this, t4) : 1 === r3.type ? i4 = new r3.ctor(h2, r3.name, r3.strings, this, t4) : 6 === r3.type && (i4 = new Z(h2, this, t4)), this._$AV.push(i4), r3 = s2[++n2];
      }
      o3 !== r3?.index && (h2 = P.nextNode(), o3++);
    }
    return P.currentNode = l, e4;
  }
  p(t4) {
    let i3 = 0;
    for (const s2 of this._$AV) void 0 !== s2 && (void 0 !== s2.strings ? (s2._$AI(t4, s2, i3), i3 += s2.strings.length - 2) : s2._$AI(t4[i3])), i3++;
  }
};
var k = class _k {
  get _$AU() {
    return this._$AM?._$AU ?? this._$Cv;
  }
  constructor(t4, i3, s2, e4) {
    this.type = 2, this._$AH = A, this._$AN = void 0, this._$AA = t4, this._$AB = i3, this._$AM = s2, this.options = e4, this._$Cv = e4?.isConnected ?? true;
  }
  get parentNode() {
    let t4 = this._$AA.parentNode;
    const i3 = this._$AM;
    return void 0 !== i3 && 11 === t4?.nodeType && (t4 = i3.parentNode), t4;
  }
  get startNode() {
    return this._$AA;
  }
  get endNode() {
    return this._$AB;
  }
  _$AI(t4, i3 = this) {
    t4 = M(this, t4, i3), a(t4) ? t4 === A || null == t4 || "" === t4 ? (this._$AH !== A && this._$AR(), this._$AH = A) : t4 !== this._$AH && t4 !== E && this._(t4) : void 0 !== t4._$litType$ ? this.$(t4) : void 0 !== t4.nodeType ? this.T(t4) : d(t4) ? this.k(t4) : this._(t4);
  }
  O(t4) {
    return this._$AA.parentNode.insertBefore(t4, this._$AB);
  }
  T(t4) {
    this._$AH !== t4 && (this._$AR(), this._$AH = this.O(t4));
  }
  _(t4) {
    this._$AH !== A && a(this._$AH) ? this._$AA.nextSibling.data = t4 : this.T(l.createTextNode(t4)), this._$AH = t4;
  }
  $(t4) {
    const { values: i3, _$litType$: s2 } = t4, e4 = "number" == typeof s2 ? this._$AC(t4) : (void 0 === s2.el && (s2.el = S.createElement(V(s2.h, s2.h[0]), this.options)), s2);
    if (this._$AH?._$AD === e4) this._$AH.p(i3);
    else {
      const t5 = new R(e4, this), s3 = t5.u(this.options);
      t5.p(i3), this.T(s3), this._$AH = t5;
    }
  }
  _$AC(t4) {
    let i3 = C.get(t4.strings);
    return void 0 === i3 && C.set(t4.strings, i3 = new S(t4)), i3;
  }
  k(t4) {
    u(this._$AH) || (this._$AH = [], this._$AR());
    const i3 = this._$AH;
    let s2, e4 = 0;
    for (const h2 of t4) e4 === i3.length ? i3.push(s2 = new _k(this.O(c()), this.O(c()), this, this.options)) : s2 = i3[e4], s2._$AI(h2), e4++;
    e4 < i3.length && (this._$AR(s2 && s2._$AB.nextSibling, e4), i3.length = e4);
  }
  _$AR(t4 = this._$AA.nextSibling, s2) {
    for (this._$AP?.(false, true, s2); t4 !== this._$AB; ) {
      const s3 = i(t4).nextSibling;
      i(t4).remove(), t4 = s3;
    }
  }
  setConnected(t4) {
    void 0 === this._$AM && (this._$Cv = t4, this._$AP?.(t4));
  }
};
var H = class {
  get tagName() {
    return this.element.tagName;
  }
  get _$AU() {
    return this._$AM._$AU;
  }
  constructor(t4, i3, s2, e4, h2) {
    this.type = 1, this._$AH = A, this._$AN = void 0, this.element = t4, this.name = i3, this._$AM = e4, this.options = h2, s2.length > 2 || "" !== s2[0] || "" !== s2[1] ? (this._$AH = Array(s2.length - 1).fill(new String()), this.strings = s2) : this._$AH = A;
  }
  _$AI(t4, i3 = this, s2, e4) {
    const h2 = this.strings;
    let o3 = false;
    if (void 0 === h2) t4 = M(this, t4, i3, 0), o3 = !a(t4) || t4 !== this._$AH && t4 !== E, o3 && (this._$AH = t4);
    else {
      const e5 = t4;
      let n2, r3;
      for (t4 = h2[0], n2 = 0; n2 < h2.length - 1; n2++) r3 = M(this, e5[s2 + n2], i3, n2), r3 === E && (r3 = this._$AH[n2]), o3 ||= !a(r3) || r3 !== this._$AH[n2], r3 === A ? t4 = A : t4 !== A && (t4 += (r3 ?? "") + h2[n2 + 1]), this._$AH[n2] = r3;
    }
    o3 && !e4 && this.j(t4);
  }
  j(t4) {
    t4 === A ? this.element.removeAttribute(this.name) : this.element.setAttribute(this.name, t4 ?? "");
  }
};
var I = class extends H {
  constructor() {
    super(...arguments), this.type = 3;
  }
  j(t4) {
    this.element[this.name] = t4 === A ? void 0 : t4;
  }
};
var L = class extends H {
  constructor() {
    super(...arguments), this.type = 4;
  }
  j(t4) {
    this.element.toggleAttribute(this.name, !!t4 && t4 !== A);
  }
};
var z = class extends H {
  constructor(t4, i3, s2, e4, h2) {
    super(t4, i3, s2, e4, h2), this.type = 5;
  }
  _$AI(t4, i3 = this) {
    if ((t4 = M(this, t4, i3, 0) ?? A) === E) return;
    const s2 = this._$AH, e4 = t4 === A && s2 !== A || t4.capture !== s2.capture || t4.once !== s2.once || t4.passive !== s2.passive, h2 = t4 !== A && (s2 === A || e4);
    e4 && this.element.removeEventListener(this.name, this, s2), h2 && this.element.addEventListener(this.name, this, t4), this._$AH = t4;
  }
  handleEvent(t4) {
    "function" == typeof this._$AH ? this._$AH.call(this.options?.host ?? this.element, t4) : this._$AH.handleEvent(t4);
  }
};
var Z = class {
  constructor(t4, i3, s2) {
    this.element = t4, this.type = 6, this._$AN = void 0, this._$AM = i3, this.options = s2;
  }
  get _$AU() {
    return this._$AM._$AU;
  }
  _$AI(t4) {
    M(this, t4);
  }
};
var j = { M: h, P: o, A: n, C: 1, L: N, R, D: d, V: M, I: k, H, N: L, U: z, B: I, F: Z };
var B = t.litHtmlPolyfillSupport;
B?.(S, k), (t.litHtmlVersions ??= []).push("3.3.3");
var D = (t4, i3, s2) => {
  const e4 = s2?.renderBefore ?? i3;
  let h2 = e4._$litPart$;
  if (void 0 === h2) {
    const t5 = s2?.renderBefore ?? null;
    e4._$litPart$ = h2 = new k(i3.insertBefore(c(), t5), t5, void 0, s2 ?? {});
  }
  return h2._$AI(t4), h2;
};

// src/table/spots.ts
function spotName({ kind, index }) {
  return `${kind}-${index}`;
}
function spotOf(target2) {
  const name = target2?.closest?.("[data-spot]")?.dataset.spot;
  const [kind, index] = name?.split("-") ?? [];
  return kind ? { kind, index: Number(index) } : null;
}
function cardOn(state, { kind, index }) {
  if (kind === "waiting") return state.card ?? void 0;
  return kind === "top" ? state.piles[index]?.at(-1) : void 0;
}
function buildOf(state, card) {
  return state.moves.find((move) => move.kind === "build" && move.card === card);
}
function buildAt(state, spot) {
  if (spot.kind !== "foundation") return buildOf(state, cardOn(state, spot));
  return state.moves.find((move) => move.foundation === spot.index);
}
function placementOn(state, pile) {
  return state.moves.find((move) => move.kind === "place" && move.pile === pile);
}
function moveAt(state, spot) {
  const inLane = spot.kind === "lane" || spot.kind === "top";
  return buildOf(state, cardOn(state, spot)) ?? (inLane ? placementOn(state, spot.index) : void 0);
}
function spotOfMove(move) {
  const [kind, pile] = move?.split(" ") ?? [];
  if (kind === "place") return `lane-${pile}`;
  if (kind === "build") return pile ? `top-${pile}` : "waiting-0";
  return kind && "stock-0";
}

// src/announce.ts
function describeSpot({ state, words }, { kind, index }) {
  const spoken = words.spoken;
  if (kind === "stock") return spoken.say("spoken.stock", { count: state.stock });
  if (kind === "waiting") return describeWaiting(state, spoken);
  const cards = (kind === "foundation" ? state.foundations : state.piles)[index] ?? [];
  const top = cards.at(-1);
  const card = top ? spoken.card(top) : spoken.say("spoken.empty");
  if (kind === "foundation") return spoken.say("spoken.foundation", { number: index + 1, card });
  if (kind === "top") return spoken.say("spoken.send_up", { pile: index, card });
  const params = { pile: index, count: cards.length, card };
  const pile = spoken.say(top ? "spoken.pile" : "spoken.empty_pile", params);
  const { note: note2, deadline = 0 } = placementOn(state, index) ?? {};
  const due = note2 && state.deadlines && words.say("table.deadline", { place: deadline });
  const chance = state.coach?.hint?.piles[index];
  const place = note2 && spoken.say("spoken.place", { note: note2 });
  return [pile, place, due, chance && words.chance(chance)].filter(Boolean).join(". ");
}
function describeCardInPile({ state, words }, pile, depth) {
  const cards = state.piles[pile] ?? [];
  const card = cards.at(-1 - depth);
  if (!card) return words.say("spoken.empty_pile", { pile });
  const params = { card: words.spoken.card(card), depth: depth + 1, size: cards.length };
  const parts = [words.say("spoken.in_pile", params)];
  if (state.buried.includes(card)) parts.push(words.say("spoken.buried"));
  const deadline = state.deadlines?.[card];
  if (deadline) parts.push(words.say("table.deadline", { place: deadline.place }));
  return parts.join(", ");
}
function describeChange(before, state, words) {
  const spoken = words.spoken;
  const parts = [];
  if (state.deal !== before.deal || !state.last) parts.push(dealName(state, words));
  else if (state.at < before.at) parts.push(words.say("spoken.taken_back"));
  else parts.push(spoken.sentence(state.last.says));
  if (state.status !== "playing") {
    return [...parts, ending(state, words), finalScore(state, words)].join(". ");
  }
  parts.push(describeWaiting(state, spoken));
  for (const { kind, pile, card } of state.moves) {
    if (kind === "build" && pile !== null && card) {
      parts.push(words.say("spoken.top_fits", { pile, card: spoken.card(card) }));
    }
  }
  return parts.join(". ");
}
function describeHelp(before, { coach: coach2, odds: odds2 }, words) {
  if (odds2?.answer && !before.odds?.answer) return words.say("tab.fitting", { ...odds2.answer });
  const verdict2 = coach2?.peek?.verdict;
  if (verdict2 && verdict2 !== before.coach?.peek?.verdict) return words.say(`coach.${verdict2}`);
  return coach2?.hint ? words.spoken.sentence(coach2.hint.says) : "";
}
function dealName({ deal }, words) {
  return deal ? words.say("table.deal", { deal }) : words.say("table.own_deal");
}
function strategyName(name, words) {
  return name === "champion" || name === "winning_line" ? words.say(`coach.${name}`) : name;
}
function ending({ status, strategy }, words) {
  if (status !== "won" || !strategy) return words.say(`table.${status}`);
  if (strategy === "winning_line") return words.say("table.won_peeking");
  return words.say("table.won_by", { name: strategyName(strategy, words) });
}
function finalScore({ score, rules }, words) {
  return words.say("table.final_score", { score, count: rules.ranks * rules.suits });
}
function describeWaiting(state, spoken) {
  if (!state.card || state.card === UNKNOWN_CARD) return spoken.say("spoken.none_waiting");
  const key = buildOf(state, state.card) ? "spoken.waiting_fits" : "spoken.waiting";
  return spoken.say(key, { card: spoken.card(state.card) });
}

// src/input/autoplay.ts
var PAUSES_MS = [2400, 1400, 800, 350, 60];
var Autoplay = class {
  constructor(link, redraw) {
    this.link = link;
    this.redraw = redraw;
  }
  link;
  redraw;
  playing = false;
  speed = 2;
  seen;
  interventions = 0;
  starting = false;
  timer;
  toggle() {
    if (this.playing) this.stop();
    else this.playing = true;
    this.redraw();
  }
  watchChampion() {
    this.link.send({ type: "watch", on: true });
    this.playing = this.starting = true;
  }
  stop() {
    this.playing = false;
    clearTimeout(this.timer);
    this.timer = void 0;
  }
  /** Called whenever the table is drawn. */
  review(state) {
    const { link, seen } = this;
    if (this.interventions !== link.interventions) this.stop();
    this.interventions = link.interventions;
    if (link.pending) return;
    const sameGame = seen?.deal === state.deal && seen.at <= state.at && seen.watching === state.watching && // The strategy's own step may leave an old line, which counts as an undo too.
    (seen.undos === state.undos || seen.attempt !== state.attempt);
    const takenOver = seen && !sameGame && !this.starting;
    const unable = !state.plan || state.plan.failed || state.status !== "playing" || link.kernel === "gone";
    const refused = link.refusal && link.refusal.seq !== seen?.refusal?.seq;
    this.seen = state;
    if (!this.playing) return;
    if (takenOver || unable || refused) {
      this.stop();
    } else {
      this.timer ??= setTimeout(() => {
        this.timer = void 0;
        if (!link.pending) link.send({ type: "step" });
      }, PAUSES_MS[this.speed]);
    }
    this.starting = false;
  }
};

// src/input/keys.ts
var PLACE_KEYS = ["A", "S", "D", "F"];
var BUILD_KEYS = ["Q", "W", "E", "R"];
function keyAction({ code, key, shiftKey }, state) {
  const move = (move2) => ({ type: "move", move: move2 });
  const letter = code.replace("Key", "");
  const digit = /^(?:Digit|Numpad)([0-7])$/.exec(code)?.[1];
  if (key === "?" && !(digit && state.rules.piles > 7) || code === "Slash") {
    return { type: "set", name: "panel", value: state.settings.panel === "help" ? null : "help" };
  }
  if (digit) return move(`${shiftKey ? "build" : "place"} ${digit}`);
  if (PLACE_KEYS.includes(letter)) return move(`place ${PLACE_KEYS.indexOf(letter)}`);
  if (BUILD_KEYS.includes(letter)) return move(`build ${BUILD_KEYS.indexOf(letter)}`);
  const others = {
    Space: move("draw"),
    KeyG: move("build"),
    KeyZ: { type: shiftKey ? "redo" : "undo" },
    KeyN: { type: "new_deal" },
    KeyH: { type: "hint" },
    Period: { type: "step" },
    ArrowLeft: { type: "walk", by: -1 },
    ArrowRight: { type: "walk", by: 1 },
    Home: { type: "seek", at: 0 },
    End: { type: "seek", at: state.length }
  };
  return others[code];
}
function listenToKeys(context, pointer, signal) {
  const { root } = context;
  let clicked = null;
  root.addEventListener(
    "pointerdown",
    (event) => {
      clicked = targetOf(event).closest("button");
    },
    { signal }
  );
  root.ownerDocument.defaultView?.addEventListener(
    "keydown",
    (event) => {
      if (event.code === "Tab") clicked = null;
      if (!event.composedPath().includes(root) || isForHost(event)) return;
      event.stopPropagation();
      pointer.noteKey();
      if (event.code === "Escape") {
        event.preventDefault();
        if (!pointer.cancel()) backOut(context);
      } else if (belongsToControl(event, clicked)) {
        if (event.repeat && event.key === "Enter") event.preventDefault();
      } else if (event.ctrlKey || event.metaKey) {
        onShortcut(context, event);
      } else {
        onKey(context, event);
      }
    },
    { signal, capture: true }
  );
  root.addEventListener(
    "keyup",
    (event) => event.code === "Space" && !belongsToControl(event, clicked) && event.preventDefault(),
    { signal }
  );
}
function targetOf(event) {
  return event.composedPath()[0];
}
function isForHost(event) {
  const command = event.ctrlKey || event.metaKey;
  if (event.key === "Enter") return command || event.shiftKey || event.altKey;
  if (event.code === "Tab" || /^F\d/.test(event.code)) return true;
  if (command) return letterOf(event) === "s";
  return event.altKey && !targetOf(event).matches("input[type=text]");
}
function letterOf({ key, code }) {
  return (/^[a-z]$/i.test(key) ? key : code.replace("Key", "")).toLowerCase();
}
function onShortcut({ link }, event) {
  const letter = letterOf(event);
  if (["a", "y", "z"].includes(letter)) event.preventDefault();
  if (event.repeat) return;
  if (letter === "z") link.send({ type: event.shiftKey ? "redo" : "undo" });
  if (letter === "y") link.send({ type: "redo" });
}
function onKey(context, event) {
  const { code } = event;
  event.preventDefault();
  if (code === "ArrowUp" || code === "ArrowDown") {
    readPile(context, event);
  } else if (code === "KeyP") {
    if (!event.repeat) context.autoplay.toggle();
  } else if (!event.repeat || code.startsWith("Arrow")) {
    const action = keyAction(event, context.state);
    if (action) context.link.send(action);
  }
}
function belongsToControl(event, clicked) {
  const { code, key } = event;
  const element = targetOf(event);
  if (key === "Enter" || element.matches("input[type=text]")) return true;
  if (code === "Space") {
    return Boolean(element.closest(".st-paper")) || element.matches(".st-button") && element !== clicked;
  }
  if (/^(Arrow(Up|Down)|Page)/.test(code) && element.closest(".st-paper, pre")) return true;
  return /^(Arrow|Home|End)/.test(code) && element.matches("input");
}
function readPile(context, event) {
  const spot = spotOf(targetOf(event));
  if (spot?.kind !== "lane" && spot?.kind !== "top") return;
  const { reading } = context.local;
  const size = context.state.piles[spot.index]?.length ?? 0;
  const moved = reading?.pile === spot.index ? reading.depth + (event.code === "ArrowUp" ? 1 : -1) : 0;
  const depth = Math.max(0, Math.min(size - 1, moved));
  context.change({ reading: { pile: spot.index, depth } });
  context.announce(describeCardInPile(context, spot.index, depth));
}
function backOut(context) {
  const { root, local, state } = context;
  if (local.menu || local.copied || local.handedIn || local.renaming !== "no") {
    root.querySelector("[aria-expanded=true]")?.focus();
    context.change({ menu: null, copied: null, handedIn: null, renaming: "no" });
  } else if (state.settings.panel) {
    context.link.send({ type: "set", name: "panel", value: null });
  } else {
    root.focus({ preventScroll: true });
    root.blur();
    root.parentElement?.closest(".jp-Cell, [tabindex]")?.focus({ preventScroll: true });
  }
}

// src/table/geometry.ts
var CARD_SHAPE = 1.4;
var GAP = 0.16;
var WIDEST_STRIP = 0.32;
var NARROWEST_STRIP = 0.24;
var NARROW_BELOW = 500;
var LABEL = 24;
var FREE_TARGET = 44;
var CHIP = { width: 17, height: 17 };
function measure(width, zoom, { piles, foundations }) {
  const narrow = width < NARROW_BELOW * zoom;
  const columns = narrow ? Math.max(piles.length, 4) : piles.length + 2;
  const span = columns * (1 + GAP) - GAP + (narrow ? 0 : 2 * GAP);
  const room = width - (narrow ? 16 : 36) * zoom;
  const w2 = Math.floor(Math.min((narrow ? 68 : 86) * zoom, room / span));
  const h2 = Math.round(w2 * CARD_SHAPE);
  const gap = Math.round(w2 * GAP);
  const label = Math.round(LABEL * zoom);
  const cardAt = (x2, y2) => ({ x: Math.round(x2), y: y2, width: w2, height: h2 });
  const step = narrow ? Math.min(room / columns, 1.3 * w2) : w2 + gap;
  const centred = (index, count) => (width - w2) / 2 + (index - (count - 1) / 2) * step;
  const left = (width - span * w2) / 2;
  const laneX = (pile) => narrow ? centred(pile, piles.length) : left + (pile + 2) * step + 2 * gap;
  const laneTop = narrow ? h2 + 8 : 0;
  const top = laneTop + label;
  const usual = narrow ? Math.round(300 * zoom) : Math.max(3 * h2 + 3 * gap, Math.round(385 * zoom));
  const fanRoom = usual - h2 - FREE_TARGET * zoom;
  const slots = piles.map(
    (cards, pile) => fan(cards.length, cardAt(laneX(pile), top), fanRoom, zoom)
  );
  const lowest = Math.max(...slots.map((pile) => (pile.at(-1)?.y ?? top) + h2));
  const bottom = Math.max(top + usual, lowest + FREE_TARGET * zoom);
  const handX = narrow ? centred(0, columns) : left;
  const thumbX = Math.round(handX + 2 * step);
  const handY = narrow ? bottom + label : label;
  return {
    narrow,
    label,
    height: (narrow ? handY + h2 : bottom) + 6,
    stock: cardAt(handX, handY),
    waiting: cardAt(handX + step, handY),
    thumb: { x: thumbX, y: handY, width: Math.round(width - handX - thumbX), height: h2 },
    foundations: foundations.map(
      (_2, index) => narrow ? cardAt(centred(index, foundations.length), 4) : cardAt(left + index % 2 * step, label + gap + (1 + (index >> 1)) * (h2 + gap))
    ),
    lanes: piles.map((_2, pile) => ({
      x: Math.round(laneX(pile) - (step - w2) / 2),
      y: laneTop,
      width: Math.round(step),
      height: bottom - laneTop
    })),
    piles: slots,
    next: slots.map((pile, index) => {
      const last = pile.at(-1);
      return cardAt(laneX(index), last ? last.y + Math.round(w2 * WIDEST_STRIP) : top);
    })
  };
}
function fan(count, first, room, zoom) {
  const covered = Math.max(0, count - 1);
  const perRow = Math.min(4, Math.max(1, Math.floor(first.width / (CHIP.width * zoom))));
  const rowHeight = Math.round(CHIP.height * zoom);
  const narrowest = Math.max(first.width * NARROWEST_STRIP, 12 * zoom);
  let rows = 0;
  const strips = () => Math.max(0, covered - rows * perRow);
  while (strips() && rows * rowHeight + strips() * narrowest > room) rows += 1;
  const chips = covered - strips();
  const widest = Math.max(narrowest, first.width * WIDEST_STRIP);
  const strip = strips() ? Math.min(widest, (room - rows * rowHeight) / strips()) : 0;
  return Array.from({ length: count }, (_2, index) => {
    if (index >= chips) {
      return { ...first, y: Math.round(first.y + rows * rowHeight + (index - chips) * strip) };
    }
    const width = first.width / perRow;
    const [x2, y2] = [index % perRow * width, Math.floor(index / perRow) * rowHeight];
    return { x: first.x + x2, y: first.y + y2, width, height: rowHeight, chip: true };
  });
}
function contains(box, x2, y2, margin = 0) {
  const within = (at, from, size) => at >= from - margin && at < from + size + margin;
  return within(x2, box.x, box.width) && within(y2, box.y, box.height);
}
function boxStyle({ x: x2, y: y2, width, height }) {
  return `left:${x2}px;top:${y2}px;width:${width}px;height:${height}px`;
}

// src/input/clicks.ts
function clickAction(state, spot, unsure) {
  if (spot.kind === "stock") return { type: "move", move: "draw" };
  if (spot.kind === "waiting") return { type: "move", move: "build" };
  const build = buildAt(state, spot);
  if (build) return { type: "move", move: build.move, card: build.card };
  if (spot.kind === "foundation") return void 0;
  if (spot.kind === "top" && unsure) return { type: "tap", pile: spot.index };
  return { type: "move", move: `place ${spot.index}` };
}
function dropAction(card, from, to) {
  const waiting = from.kind === "waiting";
  if (to.kind === "foundation") {
    return { type: "move", move: waiting ? "build" : `build ${from.index}`, card };
  }
  if (waiting) return { type: "move", move: `place ${to.index}`, card };
  return to.index === from.index ? void 0 : { type: "transfer" };
}

// src/input/repeats.ts
var DOUBLE_CLICK_MS = 520;
var AFTER_BUTTON_MS = 1500;
var SLIP_PX = 20;
var SLIP_ON_ONE_PILE_PX = 44;
var MOST_CLICKS = 3;
var Repeats = class {
  last;
  clicks = 0;
  isRepeat(click) {
    const repeat = this.continues(click);
    this.clicks = repeat ? this.clicks + 1 : 1;
    this.last = repeat && this.last ? { ...click, target: this.last.target } : click;
    return repeat;
  }
  /** Something else was done, so the next click is a new gesture. */
  reset() {
    this.last = void 0;
  }
  continues(click) {
    const { last } = this;
    if (!last) return false;
    const onOnePile = click.target === last.target && click.target !== "button";
    const distance = Math.hypot(click.x - last.x, click.y - last.y);
    if (distance > (onOnePile ? SLIP_ON_ONE_PILE_PX : SLIP_PX)) return false;
    const pause = click.pressed - last.released;
    if (last.target === "button" && click.target !== "button") return pause < AFTER_BUTTON_MS;
    return this.clicks < MOST_CLICKS && (pause < DOUBLE_CLICK_MS || click.detail === 2);
  }
};

// src/input/pointer.ts
var DRAG_AFTER_PX = 8;
var SLIP_PX2 = 20;
var HOLD_MS = 450;
var Pointer = class {
  constructor(context, cards) {
    this.context = context;
    this.cards = cards;
  }
  context;
  cards;
  repeats = new Repeats();
  press;
  listen(signal) {
    const on = (name, listener, capture = false) => this.context.root.addEventListener(name, listener, { signal, capture });
    on("pointerdown", (event) => event.isPrimary && event.button === 0 && this.down(event));
    on("pointermove", (event) => event.isPrimary && this.move(event));
    on("pointerup", (event) => event.isPrimary && this.up(event));
    on("pointercancel", () => this.cancel());
    on("pointerleave", () => this.point(null));
    on("click", (event) => this.click(event), true);
    on("contextmenu", (event) => {
      if (event.pointerType === "touch" && spotOf(event.target)) {
        event.preventDefault();
        event.stopPropagation();
      }
    });
  }
  /** Put back a card that is being dragged. Says whether there was one. */
  cancel() {
    const wasDragging = Boolean(this.press?.dragging);
    this.letGo();
    if (this.press) this.press.spent = true;
    this.point(null);
    return wasDragging;
  }
  /** A click after a key is a new gesture, however soon it comes. */
  noteKey() {
    this.repeats.reset();
  }
  down(event) {
    const { state, local } = this.context;
    this.letGo();
    const spot = spotOf(event.target);
    const closesMenu = Boolean(spot && local.menu);
    const card = spot && !closesMenu ? cardOn(state, spot) : void 0;
    this.press = {
      start: event,
      spot,
      card: card === UNKNOWN_CARD ? void 0 : card,
      closesMenu,
      spent: closesMenu
    };
    if (closesMenu) this.context.change({ menu: null });
    this.point(spot);
  }
  move(event) {
    if (!event.buttons) this.letGo();
    const { press, context } = this;
    if (!press?.card) {
      this.point(spotOf(event.target));
      return;
    }
    const offset = { x: event.x - press.start.x, y: event.y - press.start.y };
    if (!press.dragging && Math.hypot(offset.x, offset.y) < DRAG_AFTER_PX) return;
    this.cards.drag(press.card, offset);
    if (!press.dragging) {
      press.dragging = true;
      context.root.setPointerCapture(event.pointerId);
      context.change({});
    }
    this.point(press.spot?.kind === "waiting" ? dropSpot(context, event) : press.spot);
  }
  up(event) {
    const { press } = this;
    const { card, dragging } = press ?? {};
    const byMouse = event.pointerType === "mouse";
    this.letGo();
    if (!byMouse) this.point(null);
    if (!press?.spot || press.spent) return;
    const held = !byMouse && press.spot.kind !== "stock" && event.timeStamp - press.start.timeStamp > HOLD_MS;
    press.spent = held || Boolean(dragging);
    if (!card || !dragging) return;
    if (Math.hypot(event.x - press.start.x, event.y - press.start.y) >= SLIP_PX2) {
      const to = dropSpot(this.context, event);
      this.repeats.reset();
      this.send(to ? dropAction(card, press.spot, to) : void 0);
    } else if (!held && !this.isRepeat(press, event)) {
      this.clickOn(press.spot);
    }
  }
  click(event) {
    const press = event.detail > 0 ? this.press : void 0;
    const spot = spotOf(event.target);
    const repeatable = event.target.closest("input, label, [data-repeatable]");
    if (press && !repeatable && this.isSpent(press, event)) {
      event.stopPropagation();
      event.preventDefault();
    } else if (spot) {
      this.clickOn(spot);
    } else if (repeatable) {
      this.repeats.reset();
    }
  }
  /** A click that closed a menu may be the first half of a double-click, so it is counted too. */
  isSpent(press, end) {
    if (press.closesMenu) this.isRepeat(press, end);
    return press.spent || this.isRepeat(press, end);
  }
  isRepeat({ start, spot }, end) {
    const inLane = spot?.kind === "lane" || spot?.kind === "top";
    const target2 = spot ? spotName(inLane ? { ...spot, kind: "lane" } : spot) : "button";
    const times = { pressed: start.timeStamp, released: end.timeStamp };
    return this.repeats.isRepeat({ x: start.x, y: start.y, ...times, detail: end.detail, target: target2 });
  }
  clickOn(spot) {
    const { state, link } = this.context;
    this.send(clickAction(state, spot, link.pending > 0));
  }
  send(action) {
    if (action) this.context.link.send(action);
  }
  point(spot) {
    const { pointed } = this.context.local;
    if ((spot && spotName(spot)) !== (pointed && spotName(pointed))) {
      this.context.change({ pointed: spot });
    }
  }
  letGo() {
    const { press } = this;
    if (!press?.card) return;
    const { card, dragging } = press;
    press.card = press.dragging = void 0;
    if (dragging) {
      this.cards.drag(card);
      this.context.change({ pointed: null });
    }
  }
};
function dropSpot({ root, geometry }, event) {
  const origin = root.querySelector(".st-board")?.getBoundingClientRect();
  const [x2, y2] = [event.x - (origin?.x ?? 0), event.y - (origin?.y ?? 0)];
  const lane = geometry.lanes.findIndex((box) => contains(box, x2, y2));
  if (lane >= 0) return { kind: "lane", index: lane };
  const foundation = geometry.foundations.findIndex((box) => contains(box, x2, y2, box.width / 8));
  return foundation >= 0 ? { kind: "foundation", index: foundation } : null;
}

// node_modules/lit-html/directive.js
var t2 = { ATTRIBUTE: 1, CHILD: 2, PROPERTY: 3, BOOLEAN_ATTRIBUTE: 4, EVENT: 5, ELEMENT: 6 };
var e2 = (t4) => (...e4) => ({ _$litDirective$: t4, values: e4 });
var i2 = class {
  constructor(t4) {
  }
  get _$AU() {
    return this._$AM._$AU;
  }
  _$AT(t4, e4, i3) {
    this._$Ct = t4, this._$AM = e4, this._$Ci = i3;
  }
  _$AS(t4, e4) {
    return this.update(t4, e4);
  }
  update(t4, e4) {
    return this.render(...e4);
  }
};

// node_modules/lit-html/directive-helpers.js
var { I: t3 } = j;
var r2 = (o3) => void 0 === o3.strings;
var m2 = {};
var p2 = (o3, t4 = m2) => o3._$AH = t4;

// node_modules/lit-html/directives/live.js
var l2 = e2(class extends i2 {
  constructor(r3) {
    if (super(r3), r3.type !== t2.PROPERTY && r3.type !== t2.ATTRIBUTE && r3.type !== t2.BOOLEAN_ATTRIBUTE) throw Error("The `live` directive is not allowed on child or event bindings");
    if (!r2(r3)) throw Error("`live` bindings can only contain a single expression");
  }
  render(r3) {
    return r3;
  }
  update(i3, [t4]) {
    if (t4 === E || t4 === A) return t4;
    const o3 = i3.element, l3 = i3.name;
    if (i3.type === t2.PROPERTY) {
      if (t4 === o3[l3]) return E;
    } else if (i3.type === t2.BOOLEAN_ATTRIBUTE) {
      if (!!t4 === o3.hasAttribute(l3)) return E;
    } else if (i3.type === t2.ATTRIBUTE && o3.getAttribute(l3) === t4 + "") return E;
    return p2(i3), t4;
  }
});

// src/panels/controls.ts
function button(context, name, does, {
  enabled = true,
  repeatable = false,
  primary = false,
  label = name,
  text,
  keepsMenu = false
} = {}) {
  const press = () => {
    if (!enabled) return;
    if (!keepsMenu) context.change({ menu: null });
    if (typeof does === "function") does();
    else context.link.send(does);
  };
  return b`<button type="button" class="st-button" data-name=${name} aria-disabled=${!enabled}
    ?data-repeatable=${repeatable} ?data-primary=${primary}
    @click=${press}>${text ?? context.words.say(`button.${label}`)}</button>`;
}
function toggle({ state, words, link }, name) {
  const on = Boolean(state.settings[name]);
  return b`<label class="st-toggle">
    <input type="checkbox" name=${name} .checked=${l2(on)}
      @change=${() => link.send({ type: "set", name, value: !on })} />
    ${words.say(`button.${name}`)}
  </label>`;
}
function entry(context, name, verb, action) {
  const label = context.words.say(`button.${name}`);
  const submit = (event) => {
    event.preventDefault();
    const text = event.target.querySelector("input")?.value.trim();
    if (!text) return;
    context.change({ menu: null });
    context.link.send(action(text));
  };
  return b`<form class="st-entry" @submit=${submit}>
    <input type="text" name=${name} aria-label=${label} placeholder=${label} maxlength="70000"
      autocomplete="off" spellcheck="false" />
    <button class="st-button">${context.words.say(`button.${verb}`)}</button>
  </form>`;
}

// src/panels/record.ts
async function toClipboard(text) {
  try {
    await navigator.clipboard.writeText(text);
    return true;
  } catch {
    return false;
  }
}
function lineField(text, label) {
  const select = (event) => event.target.select();
  return b`<input type="text" class="st-record" readonly .value=${text} aria-label=${label} @focus=${select} />`;
}
function copyButton(context) {
  const copy = async (record) => {
    const done = await toClipboard(record);
    context.change({ copied: { record, done, sent: context.link.sent } });
    context.announce(context.words.say(done ? "button.copied" : "button.copy_by_hand"));
    if (!done) context.root.querySelector(".st-record")?.focus();
  };
  return button(context, "copy_record", () => context.link.withRecord(copy));
}
function recordNotice(context) {
  const { link, local, state, words } = context;
  const gone = link.kernel === "gone";
  if (!gone && local.copied?.done !== false) return A;
  const record = gone ? !state.assignment && state.record : local.copied?.record;
  const isKept = gone && state.assignment?.name && !link.games.failing;
  const field = b`<p>${words.say(leadOf(context))}</p>
    <div class="st-entry">
      ${lineField(record || "", words.say("button.record"))}
      ${gone ? copyButton(context) : button(context, "close", () => context.change({ copied: null }))}
    </div>`;
  return b`<div class="st-notice st-paper">
    ${gone ? b`<p role="alert"><b>${words.say("table.no_kernel")}</b></p>` : A}
    ${isKept ? b`<p>${words.say("assignment.no_kernel")}</p>` : A}
    ${record ? field : A}
  </div>`;
}
function leadOf({ link, local, state }) {
  if (local.copied) return local.copied.done ? "button.copied" : "button.copy_by_hand";
  const kept = state.status === "playing" && link.games.has(state.attempt);
  return kept ? "table.no_kernel_kept" : "table.no_kernel_record";
}

// src/panels/hand-in.ts
function handInButton(context, name, options = {}) {
  const { link, words } = context;
  const handIn = async () => {
    const line2 = link.confirmed?.assignment?.line;
    if (!line2) return;
    const done = await toClipboard(line2);
    context.change({ handedIn: { line: line2, done } });
    context.announce(words.say(done ? "assignment.copied" : "assignment.copy_by_hand"));
    if (!done) context.root.querySelector(".st-record")?.focus();
  };
  const enabled = Boolean(context.state.assignment?.line) && !(link.pending && link.kernel !== "gone");
  return button(context, name, handIn, { ...options, enabled, label: "hand_in" });
}
function handInNotice(context) {
  const { words, local } = context;
  const { assignment } = context.state;
  if (!assignment?.line || local.handedIn?.line !== assignment.line) return A;
  const { line: line2, name } = assignment;
  const deals = assignment.deals.length;
  const done = assignment.deals.filter(({ status }) => status !== "playing").length;
  return b`<div class="st-notice st-hand-in st-paper">
    <p><b>${words.say(local.handedIn.done ? "assignment.copied" : "assignment.copy_by_hand")}</b></p>
    ${done < deals ? b`<p>${words.say("assignment.so_far", { done, deals })}</p>` : A}
    <div class="st-entry">
      ${lineField(line2, words.say("assignment.line"))}
      ${button(context, "save_file", () => download(`${name}.txt`, `${line2}
`))}
      ${button(context, "close", () => context.change({ handedIn: null }))}
    </div>
  </div>`;
}
function download(name, text) {
  const href = `data:text/plain,${encodeURIComponent(text)}`;
  Object.assign(document.createElement("a"), { href, download: name }).click();
}

// src/panels/assignment.ts
function assignmentStrip(context) {
  const { state, words, local, link } = context;
  const { assignment } = state;
  if (!assignment?.name) return A;
  const { name, deals, practising } = assignment;
  const renaming = local.renaming === "no" ? "yes" : "no";
  return b`<div class="st-assignment" role="group" aria-label=${words.say("assignment.title")}>
    <button type="button" class="st-button st-student" data-name="student"
      title=${words.say("assignment.change", { name })} aria-label=${words.say("assignment.change", { name })}
      aria-expanded=${local.renaming !== "no"} @click=${() => context.change({ renaming })}><bdi>${name}</bdi></button>
    <span class="st-deals">${deals.map((deal) => chip(context, deal))}</span>
    ${handInButton(context, "hand_in")}
    ${practising ? b`<small>${words.say("assignment.practice")}</small>` : A}
    ${link.games.failing ? b`<small role="alert">${words.say("assignment.unsaved")}</small>` : A}
    ${local.renaming === "no" ? A : correction(context, assignment, name)}
  </div>`;
}
function nameCard(context) {
  const { state, words, link } = context;
  const { assignment } = state;
  if (!assignment || assignment.name) return A;
  const latest = link.work.latest(assignment);
  const begin = (name) => sign(context, name, link.work.of(assignment, name));
  return b`<div class="st-name-card st-paper">
    <p><b>${words.say("assignment.lead", { count: assignment.deals.length })}</b></p>
    <p>${words.say("assignment.how")}</p>
    ${nameEntry(context, "", begin, b`<button class="st-button" data-name="begin" data-primary>${words.say("button.begin")}</button>`)}
    ${latest ? offer(context, assignment, latest) : A}
  </div>`;
}
function onwardButton(context, { deals }) {
  const next = deals.find(({ status }) => status === "playing");
  return next ? button(context, "next_deal", { type: "go_to_deal", deal: next.deal }, { primary: true }) : handInButton(context, "hand_in_all", { primary: true });
}
function chip({ state, words, link }, { deal, status, score }) {
  const label = words.say(`assignment.${status}`, { deal, score });
  return b`<button type="button" class="st-button" data-name="set_deal" data-status=${status}
    aria-current=${deal === state.deal} aria-label=${label} title=${label}
    @click=${() => link.send({ type: "go_to_deal", deal })}>${deal}${status === "playing" ? "" : " ✓"}</button>`;
}
function offer(context, { deals }, work) {
  const done = Object.values(work.games).filter((game) => game.done).length;
  const facts = { name: work.name, done, deals: deals.length };
  const text = context.words.say("assignment.continue", facts);
  return button(context, "continue", () => sign(context, work.name, work), { text });
}
function correction(context, assignment, name) {
  const { link, words, local, root } = context;
  const typed = () => root.querySelector("[name=student]")?.value.trim() ?? "";
  const rename = () => {
    const other = link.work.of(assignment, typed());
    const isTaken = other !== void 0 && other.name !== name;
    if (!isTaken) link.send({ type: "correct_name", name: typed() });
    context.change({ renaming: isTaken ? "taken" : "no" });
  };
  const afresh = () => {
    if (typed() && typed() !== name) sign(context, typed(), link.work.of(assignment, typed()));
    else link.send({ type: "start_afresh" });
    context.change({ renaming: "no", handedIn: null });
  };
  const ask = (typed2) => context.change({ renaming: typed2 === name ? "no" : "which" });
  const says = local.renaming === "yes" ? "kept" : local.renaming;
  return b`<div class="st-correction st-paper">
    ${nameEntry(context, name, ask, [button(context, "afresh", afresh), button(context, "rename", rename)])}
    <p role="status" ?data-asks=${says !== "kept"}>${words.say(`assignment.${says}`, { name })}</p>
  </div>`;
}
function nameEntry({ words }, name, use, buttons) {
  const label = words.say("assignment.ask");
  const submit = (event) => {
    event.preventDefault();
    use(event.target.querySelector("input")?.value ?? "");
  };
  return b`<form class="st-entry" @submit=${submit}>
    <input type="text" name="student" aria-label=${label} placeholder=${label} .value=${name}
      autocomplete="off" spellcheck="false" dir="auto" />
    ${buttons}
  </form>`;
}
function sign({ link }, name, work) {
  const games = Object.values(work?.games ?? {}).map(({ record, redo = null }) => ({
    record,
    redo
  }));
  link.send({ type: "sign", name, games });
}

// src/panels/coach.ts
function coach(context) {
  const { state, words, autoplay } = context;
  const hint = state.coach?.hint;
  const option = ({ label, chance, reason }) => b`<div class="st-option"
    @pointerenter=${() => context.change({ studied: reason })}
    @pointerleave=${() => context.change({ studied: null })}>
    ${meter(context, words.sentence(label), chance)}
    <p class="st-note">${words.sentence(reason)}</p>
  </div>`;
  const exact = hint?.options.length && hint.options.every(({ chance }) => chance.exact);
  const lost = hint?.options[0]?.chance.value === 0;
  return b`${hint && (lost || !hint.move) ? b`<p>${words.sentence(hint.says)}</p>` : hint?.options.map(option)}
    ${hint ? A : button(context, "ask_coach", { type: "hint" })}
    <p class="st-note">${words.say(exact ? "coach.exact" : "coach.meaning")}</p>
    ${toggle(context, "chance_bar")}
    ${toggle(context, "deadlines")}
    ${state.deadlines ? b`<p class="st-note">${words.say("coach.deadlines")}</p>` : A}
    ${button(context, "watch", () => autoplay.watchChampion())}`;
}
function chanceBar(context) {
  const chance = context.state.coach?.chance;
  return chance ? meter(context, context.words.say("coach.chance"), chance) : A;
}
function finishOnStock(context) {
  if (!context.state.coach?.canFinish || context.geometry.narrow) return A;
  return b`<div class="st-finish" style=${boxStyle(context.geometry.stock)}>${finishButton(context)}</div>`;
}
function finishButton(context) {
  return button(context, "finish", { type: "finish" }, { primary: true });
}
function meter({ words }, label, chance) {
  return b`<div class="st-meter"><span>${label}</span>
    <i aria-hidden="true"><i style="width:${100 * chance.value}%"></i></i>
    <b>${words.chance(chance)}</b></div>`;
}

// src/panels/help.ts
function help({ state, words }) {
  const { piles } = state.rules;
  const digits = `0–${piles - 1}`;
  const keys = [
    [`${PLACE_KEYS.slice(0, piles).join(" ")}, ${digits}`, "help.place"],
    [`${BUILD_KEYS.slice(0, piles).join(" ")}, ⇧${digits}`, "help.build_top"],
    [words.say("table.space"), "help.draw"],
    ["G", "help.build_waiting"],
    ["Z, ⇧Z", "help.undo", state.settings.undo],
    ["← → Home End", "help.walk", state.settings.undo],
    [". P", "help.step", Boolean(state.plan)],
    ["H", "button.hint", Boolean(state.coach)],
    ["N", "button.new_deal"],
    ["Tab, ↑ ↓", "help.read"],
    ["Esc", "help.leave"]
  ];
  return b`${["aim", "turn", "build", "advice"].map((key) => b`<p>${words.say(`help.${key}`)}</p>`)}
    <dl class="st-keys">
      ${keys.filter(([, , shown = true]) => shown).map(([key, does]) => b`<dt>${key}</dt><dd>${words.say(does)}</dd>`)}
    </dl>`;
}

// src/panels/review.ts
var [WIDTH, HEIGHT] = [200, 84];
function reviewGraph(context, { points, marks, strayed }) {
  const { state, words } = context;
  const moves = Math.max(1, points.at(-1)?.[0] ?? 0, strayed ? 0 : state.length);
  const x2 = (at) => at / moves * WIDTH;
  const y2 = (chance) => (1 - chance) * HEIGHT;
  const line2 = points.map(([at, chance]) => `${x2(at)},${y2(chance)}`).join(" ");
  const dot = (mistake) => w`<circle cx=${x2(mistake.at)} cy=${y2(mistake.before)}
    r=${2.5 + 8 * Math.min(mistake.loss, 0.3)} @click=${() => revisit(context, mistake)} />`;
  return b`<span class="st-note" aria-hidden="true">${words.say("review.chart")}</span>
  <svg class="st-graph" viewBox="-7 -5 ${WIDTH + 14} ${HEIGHT + 7}" role="img" aria-label=${words.say("review.chart")}>
    <path d="M0 0H${WIDTH}M0 ${y2(0.5)}H${WIDTH}M0 ${HEIGHT}H${WIDTH}" />
    <polygon points="0,${HEIGHT} ${line2} ${x2(points.at(-1)?.[0] ?? 0)},${HEIGHT}" />
    <polyline points=${line2} />
    <text x="1" y=${y2(0.5) + 10}>50%</text>
    ${strayed ? A : w`<line x1=${x2(state.at)} x2=${x2(state.at)} y2=${HEIGHT} />`}
    ${marks.map(dot)}
  </svg>`;
}
function reviewNotes(context, review) {
  const { state, words } = context;
  const row2 = (mistake) => {
    const { at, number, move, better, reason, mark, loss } = mistake;
    return b`<button type="button" class="st-button st-mistake" aria-disabled=${!state.settings.undo}
      aria-current=${at === state.at && !review.strayed} @click=${() => revisit(context, mistake)}>
      <b>${words.sentence({ key: `review.${mark}`, params: {} })}</b><b>−${Math.round(100 * loss)}</b>
      <span>${words.say("coach.played", { number, move })}. ${words.sentence(reason)}</span>
      <span>${words.say("coach.better", { move: better })}</span>
    </button>`;
  };
  return b`${review.retrying ? button(context, "original", { type: "original" }) : A}
    <p>${words.sentence(review.summary[0])}</p>
    ${review.marks.length ? b`<div class="st-mistakes">${review.marks.map(row2)}</div>` : b`<p>${words.say("review.clean")}</p>`}
    ${[...review.summary.slice(1), review.peek].map((note2) => note2 && b`<p class="st-note">${words.sentence(note2)}</p>`)}`;
}
function revisit({ link, state }, { at }) {
  if (state.settings.undo) link.send({ type: "revisit", at });
}

// src/panels/history.ts
function history(context) {
  const { state, words } = context;
  const { coach: coach2 } = state;
  const review = typeof coach2?.review === "object" && coach2.review;
  const asking = coach2?.review === "thinking";
  const reviewButton = button(
    context,
    "review",
    { type: "review" },
    { enabled: coach2?.canReview && !asking }
  );
  return b`<div class="st-slider">
      ${review ? reviewGraph(context, review) : A}
      ${state.settings.undo ? slider(context) : A}
    </div>
    ${review ? reviewNotes(context, review) : A}
    ${asking ? b`<p>${words.say("coach.thinking")}</p>` : A}
    ${coach2 && (!review || review.strayed || review.points.at(-1)?.[0] !== state.length) ? reviewButton : A}
    ${coach2 ? button(context, "peek", { type: "peek" }) : A}
    ${coach2 ? verdict(context, coach2.peek) : A}`;
}
function verdict(context, peek) {
  const { state, words } = context;
  const note2 = (key) => b`<p class="st-note">${words.say(key)}</p>`;
  if (!peek) return note2("coach.peeking");
  const { backTo } = peek;
  let next = A;
  if (peek.verdict === "winnable" && state.status === "playing" && !state.watching) {
    next = button(context, "show_line", { type: "show_line" });
  } else if (typeof backTo === "number" && state.settings.undo) {
    const text = words.say("coach.go_back", { at: backTo });
    next = button(context, "go_back", { type: "seek", at: backTo }, { text });
  } else if (typeof backTo === "string") {
    next = note2(backTo === "thinking" ? "coach.looking_back" : `coach.${backTo}`);
  }
  return b`<p class="st-verdict">${words.say(`coach.${peek.verdict}`)}</p>${next}`;
}
function slider({ state, words, link }) {
  const label = words.say("history.move", { at: state.at, length: state.length });
  const seek = (event) => link.send({ type: "seek", at: event.target.valueAsNumber });
  return b`<input type="range" name="history" min="0" max=${state.length} aria-label=${label}
      title=${words.say("history.kept")} .value=${l2(String(state.at))} @input=${seek} />
    <span class="st-note" aria-hidden="true">${label}</span>`;
}

// src/panels/odds.ts
function odds(context) {
  const { state, words } = context;
  if (!state.odds) return A;
  const { unseen, answer } = state.odds;
  const cards = state.moves.flatMap(({ kind, card }) => kind === "build" && card ? [card] : []);
  const tile = (count, index) => {
    const rank = index + 1;
    const fits = Boolean(count && answer?.ranks.includes(rank));
    const label = words.say(fits ? "tab.rank_fits" : "tab.rank", { rank, count });
    return b`<div role="img" aria-label=${label} ?data-fits=${fits} ?data-gone=${!count}>
      <b>${words.say(`rank.${rank}`)}</b><span>${count}</span>
    </div>`;
  };
  return b`<p>${words.say("tab.unseen", { count: state.stock })}</p>
    <div class="st-ranks">${unseen.map(tile)}</div>
    <p>${words.say(state.stock ? "tab.question" : "tab.stock_empty")}</p>
    ${state.stock ? chanceOrCover(context) : A}
    ${state.stock && cards.length ? b`<p class="st-note">${words.say("tab.not_counted", { cards, count: cards.length })}</p>` : A}`;
}
function chanceOrCover(context) {
  const { state, words } = context;
  const answer = state.odds?.answer;
  if (!answer) return button(context, "reveal", { type: "reveal" });
  const { fitting, of } = answer;
  const sign2 = 1e3 * fitting % of ? "≈" : "=";
  return b`<p class="st-answer">${fitting}/${of} ${sign2} ${words.percent(fitting / of, 1)}</p>`;
}

// src/panels/drawer.ts
var PANELS = { odds, coach, history, help };
function availablePanels({ settings, odds: odds2 }) {
  const offered = {
    odds: Boolean(odds2),
    coach: settings.hints,
    history: settings.undo || settings.hints,
    help: true
  };
  return Object.keys(PANELS).filter((panel) => offered[panel]);
}
function drawer(context) {
  const { state, words, link } = context;
  const open = state.settings.panel;
  const panels = availablePanels(state);
  if (!open || !panels.includes(open)) return A;
  const show = (value) => () => link.send({ type: "set", name: "panel", value });
  const tab = (panel) => b`<button type="button" data-name=${panel}
    aria-pressed=${panel === open} aria-label=${words.say(`button.${panel}`)} @click=${show(panel)}>
    ${panel === "help" && panels.length > 2 ? "?" : words.say(`button.${panel}`)}
  </button>`;
  return b`<div class="st-drawer st-paper">
    <div class="st-tabs" role="group" aria-label=${words.say("button.drawer")}>
      ${panels.map(tab)}
      <button type="button" data-name="close" aria-label=${words.say("button.close")}
        @click=${show(null)}>×</button>
    </div>
    <div class="st-panel" data-panel=${open} role="group" tabindex="0"
      aria-label=${words.say(`button.${open}`)}>${PANELS[open](context)}</div>
  </div>`;
}

// ../sirtommy_widget/_assets/text/en.json
var en_default = { "rank": { "1": "A", "2": "2", "3": "3", "4": "4", "5": "5", "6": "6", "7": "7", "8": "8", "9": "9", "10": "10", "11": "J", "12": "Q", "13": "K" }, "a_rank": { "1": "an ace", "2": "a 2", "3": "a 3", "4": "a 4", "5": "a 5", "6": "a 6", "7": "a 7", "8": "an 8", "9": "a 9", "10": "a 10", "11": "a jack", "12": "a queen", "13": "a king" }, "rank_name": { "1": "ace", "2": "2", "3": "3", "4": "4", "5": "5", "6": "6", "7": "7", "8": "8", "9": "9", "10": "10", "11": "jack", "12": "queen", "13": "king" }, "suit": { "C": "♣", "D": "♦", "H": "♥", "S": "♠" }, "suit_name": { "C": "of clubs", "D": "of diamonds", "H": "of hearts", "S": "of spades" }, "list": { "and": "and", "or": "or" }, "number": { "thousands": ",", "point": "." }, "cards": { "one": "{card:card}", "bad_suit": 'There is no suit {value}. Use "C", "D", "H" or "S".', "unreadable": "{value} is not a card. Write the rank (A, 2-10, J, Q or K), then the suit (C, D, H, S or its sign): 10D, Q♥.", "no_suit": "{value} has no suit. Add C, D, H, S or a suit's sign: 10D, Q♥.", "ambiguous_t": "A Latin T among Cyrillic letters is ambiguous: Latin T is a ten and Cyrillic Т an ace. Write 10 for the ten and A for the ace.", "too_many": "That is far too long for a list of cards: a deck has at most 52.", "not_cards": '{value} is not a list of cards. Give text such as "A K 2 9", or a list in order.', "not_a_rank": "{value} is not a rank. Write A, 2-10, J, Q or K, with no suit." }, "deal": { "unreadable": "{value} is not a deal number. Give a whole number such as 7, or a PySolFC number such as pysol:24.", "out_of_range": "There is no deal {value}. Deal numbers run from 0 to {last}.", "pysol_range": "PySolFC has no deal {value}. Its numbers run from 1 to 10^20, and from ms1 to ms8589934591.", "pysol_deck": "Deal {deal} needs the standard 52 cards. With a smaller deck, use a plain number." }, "setup": { "deal_and_deck": "Give either a deal number or a deck, not both.", "piles_not_a_list": 'piles must be a list with one entry a pile, such as ["9 9", "J", "", "8 K"], not {value}.', "too_many_foundations": "{given} foundations are given, but these rules have {most}. Name only the top card of each.", "too_many_piles": "Too many piles are given: these rules have {most}. Leave some out, or pass rules=Rules(piles=...).", "foreign": "The deck of {rules} has no {cards:card|or}. Change the cards or the rules.", "doubled": "Given too often: {doubled:card}. The deck has each card once, and {suits} of a rank, counting those within the foundations.", "doubled_and_missing": "The deck is not whole. Given too often: {doubled:card}. Missing: {missing:card}.", "missing": "The deck has {given} of its {cards} cards. Missing: {missing:card}. For a smaller deck pass rules=Rules(...); to fix only the first cards use Game.starting_with.", "position_and_more": "A position has its own piles, card and rules. Give it alone, or with a seed." }, "move": { "unreadable": `{value} is not a move. The moves are "draw", "place 2", "build" and "build 2", with any pile's number.`, "not_a_pile": "{value} is not a pile. A pile is a whole number, counted from 0.", "no_such_pile": "There is no pile {value}. Choose {piles|or}.", "after_draw": "A position cannot know the next card. Use draws() for every card that could come.", "card_waiting": "The {card:card} is waiting: play it before turning another card.", "no_fit": "The {card:card} fits no foundation: they need {needs:a_rank|or}.", "empty_pile": "Pile {pile} is empty: it has no card to send up.", "none_waiting": "No card is waiting: turn one from the stock first.", "stock_empty": "The stock is used up, and there is no redeal: send up cards from the piles.", "already_won": "The game is over, and won. Start a new deal.", "already_lost": "The game is over: no top card fits. Start a new deal.", "no_undo": "There is no move to undo.", "no_redo": "There is no move to redo.", "between_piles": "No card moves between piles: a top card can only go up to a foundation." }, "record": { "not_text": "A record is text, as game.record() gives it, not {value}. For a file, use Game.load.", "too_long": "That is over 64 KB, far too long for a record. Give only the line from STMY to END.", "none": "There is no record in {value}. A record is one line from STMY to END.", "several": "This text holds {found} different records. Give one at a time.", "newer": "This record is in format {version}, from a newer sirtommy-widget. Upgrade the package to open it.", "cut_short": "The record is cut short. Copy all of it, from STMY to END.", "damaged": "The record is damaged: it does not match its checksum. Copy it again, without changes.", "impossible": "The record describes an impossible game. {cause}", "bad_position": "Its starting position cannot arise." }, "step": { "turned": "{card:card} is turned", "up": { "one": "{cards:card} goes up", "other": "{cards:card|and} go up" }, "then": "{first}; then {second}", "to_empty": "{card:card} to empty pile {pile}", "to_pile": "{card:card} to pile {pile}, on the {top:card}; {buries}", "buries": "buries the {cards:card|and}", "buries_many": { "one": "buries {count} card", "other": "buries {count} cards" }, "buries_nothing": "buries nothing", "because": "{sentence} ({reason})", "won": "{sentence}. Won, with all {score} up!", "lost": "{sentence}. Lost, with {score} up." }, "input": { "whole_number": "{name} must be a whole number from {low} to {high}, not {value}.", "language": "There is no language {value}. Choose {known|or}.", "rules": "rules must be a Rules, such as Rules(piles=2, ranks=5, suits=2), not {value}.", "path": `{value} is not a path. Give a file's name, such as "game.txt".`, "not_text": "This file is not text in UTF-8, UTF-16, Windows-1251 or Windows-1252. Save it as UTF-8.", "not_in_encoding": "The file is not text in the encoding {encoding}. Name another encoding, or leave it out.", "encoding": "encoding={value} is not known. Use a name such as 'utf-8' or 'cp1252'.", "file_kept": "Nothing was written: {path} already exists, and was edited or came from somewhere else. Choose another name, or move or delete that file first.", "newer_pickle": "This pickle was made by a newer release. Upgrade sirtommy-widget to open it." }, "settings": { "switch": "{name} must be True or False, not {value}.", "choice": "{name} must be {choices|or}, not {value}.", "unknown": "SirTommy has no setting {name}. Did you mean {choices|or}?", "not_a_game": "{value} is not a Game. For a deal number, write SirTommy(deal=7).", "game_and_deal": "A game already has its deal and rules. Give either a game, or deal and rules.", "rules_fixed": "Setting rules does not change a table. Make a new one with SirTommy(rules=...).", "deals_alone": "deals= makes the table's games. Leave out game and deal.", "deals_fixed": "A table's deals cannot be changed. Make a new one: st.SirTommy(deals=[...])." }, "table": { "deal": "Deal {deal}", "own_deal": "Set deal", "score": "{score}/{cards} up", "name": "Sir Tommy", "not_understood": "Python did not understand that. Reload the page.", "stale": "The position changed just before that move, so it was not made.", "strict": "This is the strict game: moves cannot be taken back.", "no_previous": "There is no earlier game on this table.", "begin": "Click the stock to turn the first card.", "begin_position": "Your move.", "use_keys": "click to use keys", "busy": "Waiting for Python: your moves are kept.", "no_kernel": "No kernel is connected. Run the cell again.", "no_kernel_record": "To go on with this game, paste its record into the new table:", "buries": "buries {count}", "won": "You won!", "lost": "No moves left", "final_score": { "one": "{score} of {count} card up", "other": "{score} of {count} cards up" }, "space": "Space", "no_strategy": "This table has no strategy to step.", "strategy_failed": "failed{where}. {cause}", "tally": "Played {played}, won {won}", "strategy_interrupted": "was interrupted{where}. Does it loop for ever?", "at_line": " at line {number}, “{code}”", "outdated": "{name} has been defined anew. The table still has the old one.", "printed": "What it printed", "busy_strategy": "Waiting for Python. If the strategy is stuck, interrupt the kernel with ■.", "won_by": "Won by {name}", "gone": "That game had no deal number, and the kernel no longer has it.", "no_kernel_kept": "Your game is kept, and the new table will offer to continue it.", "begin_or": "Click the stock to begin, or:", "move_or": "Your move, or:", "streak": "Wins in a row: {streak} (best {best})", "deadline": "deadline {place}", "won_peeking": "Won by peeking" }, "button": { "undo": "Undo", "redo": "Redo", "more": "More", "new_deal": "New deal", "restart": "Restart this deal", "retry": "Retry", "previous": "Back to the previous game", "deal_number": "Deal number", "go": "Go", "copy_record": "Copy record", "record": "This game's record", "copied": "The record is copied.", "copy_by_hand": "Select the record and copy it:", "paste_record": "Paste a record", "open": "Open", "auto_draw": "Turn the next card for me", "auto_build": "Send up safe cards for me", "language": "Language", "own_language": "English", "full_screen": "Full screen", "close": "Close", "drawer": "Panels", "help": "How to play", "step": "Step", "play": "Play", "pause": "Pause", "speed": "Speed", "history": "History", "hint": "Hint", "coach": "Coach", "ask_coach": "Show each move's chance and why", "chance_bar": "Always show the chance", "watch": "Watch the champion", "stop_watching": "Stop", "finish": "Finish", "review": "Review", "peek": "Can this still be won?", "original": "Back to the original game", "odds": "Odds", "reveal": "Guess, then show the answer", "forget": "Forget my games…", "forget_now": "Forget", "cancel": "Cancel", "today": "Deal of the day", "take_new": "Use the new one", "try_again": "Try again", "deadlines": "Show deadlines on the cards", "show_line": "Show the winning line", "easy": "Easy", "medium": "Medium", "hard": "Hard", "difficulty": "New deal that can be won", "begin": "Begin", "hand_in": "Hand in", "next_deal": "Next deal", "save_file": "Save as a file", "rename": "Correct my name", "afresh": "Another student" }, "help": { "aim": "Build four foundations from ace to king. Suits do not matter.", "turn": "Cards are turned one at a time. Click a pile to put the card there. There is no redeal, and no card moves between piles.", "build": "A card with an arrow fits a foundation: click it to send it up, or hold it back. Dragging works too.", "advice": "Try not to put a higher card on a lower one. A card buried like that is shaded, and has a dot.", "place": "Place on a pile", "build_top": "Send a pile's top up", "draw": "Turn a card", "build_waiting": "Send the turned card up", "undo": "Undo, redo", "read": "Read a pile aloud", "leave": "Close, then leave the table", "walk": "Walk the history", "step": "Step; play or pause" }, "spoken": { "card": "{rank:rank_name} {suit:suit_name}", "stock": { "one": "Stock, {count} card. Turn a card", "other": "Stock, {count} cards. Turn a card" }, "waiting": "Waiting card: {card}", "waiting_fits": "Waiting card: {card}, which fits a foundation", "none_waiting": "No card is waiting", "foundation": "Foundation {number}: {card}", "empty": "empty", "pile": { "one": "Pile {pile}: {count} card, {card}", "other": "Pile {pile}: {count} cards, {card} on top" }, "empty_pile": "Pile {pile}: empty", "place": "Place here: {note}", "send_up": "Send up the {card} from pile {pile}", "top_fits": "The {card} on pile {pile} fits", "in_pile": "{card}, {depth} of {size} from the top", "buried": "buried", "taken_back": "Taken back", "board": "Cards. Press the question mark for the rules and keys" }, "history": { "move": "Move {at} of {length}", "kept": "Later moves are kept until you play a different one." }, "why": { "lost": "nothing can win from here; playing for cards", "hopeless": "a win is very unlikely; playing for cards", "certain": "a certain win", "hold_card": "better held back: about {percent}% to win", "chance": "about {percent}% to win", "nearly_sure": "over 99% to win", "exact_chance": "{percent}% to win, worked out exactly" }, "cause": { "place": { "one": "the first {rank:one_rank} up", "other": "one of the first {count:few_of} {rank:of_ranks} up" }, "unclear": "The champion wins less often after this move with the {card:card}, but no simple cause explains why.", "hold": "Hold the {card:card}: the {rival:card} on pile {pile} needs that foundation.", "hold_softly": "Hold the {card:card}: the {rival:card} on pile {pile} must be {place}, and this uses up one of those places.", "never_up": "Here the {card:card} could never go up, because of the {cards:card|and}.", "clash": "Here the {card:card} would have to be {place}, and {rivals}.", "rivals": { "one": "the {cards:card} already needs the only such place left", "other": "the {cards:card|and} already need those places" }, "knot": "the {cards:card|and} lock each other", "big_knot": "the {cards:card} and {count} more lock each other", "after_this": "After this, {what}, so the game cannot be won.", "already": "The game cannot be won: {what}.", "no_pile": { "one": "After this, no pile could take {rank:a_rank}, and one is still to come.", "other": "After this, no pile could take {rank:a_rank}, and {count:few} are still to come." }, "cramped": { "one": "After this, {rank:a_rank} on any pile would have to be {place}, and one is still to come.", "other": "After this, {rank:a_rank} on any pile would have to be {place}, and {count:few} are still to come." }, "buries_builder": "It buries the {card:card}, which could go up this turn.", "buries_last": "It buries the {card:card}, and no more {rank:of_ranks} are unseen.", "nowhere": "The game cannot be won: wherever the {card:card} goes, some cards will lock each other.", "buries": "It buries the {cards:card|and}, which the best move leaves free.", "buries_many": { "one": "It buries {count} card that the best move leaves free.", "other": "It buries {count} cards that the best move leaves free." }, "piles": { "one": "one pile", "other": "two piles" }, "few_piles": { "one": "After this, only {piles} could take {rank:a_rank}, and one is still to come.", "other": "After this, only {piles} could take {rank:a_rank}, and {count:few} are still to come." }, "few_late_piles": { "one": "After this, only {piles} could give {rank:a_rank} a deadline as late as {deadline}, and one {rank:one_rank} is still to come.", "other": "After this, only {piles} could give {rank:a_rank} a deadline as late as {deadline}, and {count:few} {rank:of_ranks} are still to come." }, "early": "Here the {card:card} would have to be {place}, while {instead}.", "could_go_up": "it could go up this turn", "could_wait": "on pile {pile} it could wait longer" }, "merit": { "only_draw": "Nothing can be played until a card is turned.", "can_wait": "The {cards:card|and} can still go up after the next card is seen.", "safe": "The {card:card} is never worth holding back, since every lower card is up.", "is_due": "The {card:card} has to be the next {rank:one_rank} up in any case.", "place_is_free": "The {card:card} can go up without making another {rank:one_rank} miss its deadline.", "fits": "The {card:card} fits a foundation.", "empty": "On an empty pile the {card:card} buries nothing.", "clean": "The {card:card} buries nothing there.", "buried_already": "The {card:card} buries only cards that are buried already.", "victims": "the {cards:card|and}", "many_victims": { "one": "{count} card", "other": "{count} cards" }, "keeps_pile": { "one": "It buries {victims}, but keeps pile {pile} for a higher card that is still unseen.", "other": "It buries {victims}, but keeps pile {pile} for {count} higher cards that are still unseen." }, "others_unseen": { "one": "It buries {victims}, but one more {rank:one_rank} is unseen.", "other": "It buries {victims}, but {count:few} more {rank:of_ranks} are unseen." }, "all_bury": "It buries {victims}, but every pile would bury something.", "buries_anyway": "It buries {victims}, yet the champion rates no other move clearly higher.", "for_cards": "A win is out of reach or very unlikely, so this plays for the most cards up." }, "few": { "1": "one", "2": "two", "3": "three", "4": "four" }, "few_of": { "2": "two", "3": "three", "4": "four" }, "of_ranks": { "1": "aces", "2": "twos", "3": "threes", "4": "fours", "5": "fives", "6": "sixes", "7": "sevens", "8": "eights", "9": "nines", "10": "tens", "11": "jacks", "12": "queens", "13": "kings" }, "one_rank": { "1": "ace", "2": "two", "3": "three", "4": "four", "5": "five", "6": "six", "7": "seven", "8": "eight", "9": "nine", "10": "ten", "11": "jack", "12": "queen", "13": "king" }, "coach": { "off": "This table gives no hints.", "no_advice": "No advice yet: with these rules it comes only when few cards are left.", "not_certain": "A win is not certain yet.", "turn": "turn a card", "send_up": "send up the {card:card}", "to_pile": "{card:card} to pile {pile}", "better": "Better: {move}", "champion": "Champion", "chance": "To win", "pile": "Pile {piles|or}", "meaning": "A chance is that of winning if the champion plays on. It never sees the stock's order.", "exact": "These chances are worked out exactly.", "peeking": "This is peeking: the solver looks at the stock's order.", "thinking": "Thinking…", "winnable": "Peeking at the order: yes, it can be won.", "unwinnable": "Peeking at the order: no, it cannot be won.", "undecided": "The solver ran out of time.", "hint": "{move}. {reason}", "below": "{move}: click below the {top:card}", "winning_line": "Winning line (peeking)", "never": "No earlier position could be won either.", "looking_back": "Looking for the last position that could be won…", "go_back": "Go back to move {at}, the last from which it could be won", "played": "Card {number}: {move}", "deadlines": "A card's number is its deadline. A queen marked 2 must be the first or second queen to go up." }, "review": { "luck": "Luck", "skill": "Moves", "card": "Card", "chart": "Chance of winning, card by card", "points": "Points lost", "played": "Played", "better": "Better", "inaccuracy": "inaccuracy", "mistake": "mistake", "blunder": "blunder", "clean": "No move cost 5 points of the chance of winning.", "never": "Even with its order known, this deal could never be won.", "undecided": "Time ran out before the solver found how long the deal stayed winnable.", "won": "The game is won.", "still": "With its order known, the deal can still be won.", "last": "With its order known, the deal could be won until card {card}, when this ended it: {move}.", "why": "Why", "worst": "The worst move was at card {card}: {move}. It cut the chance of winning from {before} to {after}.", "accuracy": "Accuracy: {percent}%. The champion's moves score 100%, and blind guesses about 0%.", "good_luck": "The cards came kindly: on the whole, the draws raised the chance of winning.", "bad_luck": "The cards came badly: on the whole, the draws lowered the chance of winning.", "usual_luck": "The cards were neither very kind nor very cruel." }, "tab": { "unseen": { "one": "{count} card is still unseen:", "other": "{count} cards are still unseen:" }, "rank": "{rank:rank_name}: {count}", "rank_fits": "{rank:rank_name}: {count}, would fit", "question": "Will the next card fit?", "fitting": "Unseen cards that would fit: {fitting} of {of}", "stock_empty": "There is no next card.", "not_counted": { "one": "The {cards:card} could go up first. This answer leaves that out, and counts the foundations as they stand.", "other": "The {cards:card|and} could go up first. This answer leaves that out, and counts the foundations as they stand." } }, "kept": { "continue": "Continue deal {deal} ({score}/{cards})", "continue_set": "Continue the set deal ({score}/{cards})", "title": "Recent games", "none": "Your games will be kept here.", "unsaved": "This browser cannot store games just now, so they last only until you reload. Copy a record to keep one.", "playing": "{score}/{cards}, continue", "won": "won", "lost": "lost, {score}/{cards}", "sure": "Forget all these games and the tally? Work on assignments is kept." }, "strategy": { "not_a_function": "{name} needs a function, and got {value}. Pass the function itself, without brackets or quotes: f, not f().", "signature": "{name} is defined with {taken}, but it is called with one argument: write def f({argument}). Give any other arguments defaults.", "not_a_pile": "{name} returned {value}, but a strategy must return a pile: {piles|or}. {advice}", "returned_nothing": "Is a return missing on some path?", "returned_no_such_pile": "Piles count from 0; return a pile's number, not its top card.", "returned_bool": "That is a truth value: choose a pile with if and else.", "returned_float": "That is a float: divide with //, or use int().", "returned_card": "That is a card: return the number of the pile to put it on.", "returned_move": "To return moves, put @st.every_move above the function.", "returned_other": 'Return the number itself, or with a reason: return 2, "the reason".', "illegal_move": "{name} returned {value}, which cannot be played. {cause} The legal moves are {moves|and}.", "happened": "\nThis happened while {name} was playing:\n{position}\n\nTo see it again, run:\n{line}" }, "advice": { "none": "There is no advice here: the champion knows only the standard rules, and this game of {rules} is too large to work out exactly. {size}", "size": "That takes at most {unseen} cards face down with up to {piles} piles, or else at most {cards} cards not yet up, with at most {orders} orders of the stock.", "not_a_position": "{value} is neither a Game nor a Position. From a table, pass table.game.", "not_a_game": "This needs a Game, which has the stock's order and the moves, not {value}. From a table, pass table.game.", "lead": "Best: {moves}", "moves": "Moves", "chance": "Chance to win", "exact": "These chances are exact, for the best play without seeing the stock.", "estimated": "These are estimates, for the champion playing on from here.", "lost": "Nothing can win from here, so the aim is the most cards up.", "hopeless": "A win is very unlikely, so the aim is the most cards up.", "place_pile": "place {pile}", "build": "build", "build_pile": "build {pile}", "why": "Why", "draw": "draw", "place_any": "place {piles|or}" }, "assignment": { "deals": "deals must list from 1 to {most} different deals, such as [1, 2, 3].", "name_first": "Type your name first.", "only_these": "This table is an assignment: choose one of its deals.", "title": "Assignment", "lead": { "one": "An assignment of {count} deal", "other": "An assignment of {count} deals" }, "ask": "Your first name and surname", "how": "Play each deal to its end, won or lost. Then press Hand in.", "continue": "Continue as {name} ({done} of {deals} done)", "change": "{name}: correct the name, or change student", "kept": "Each student's work stays in this browser, under their own name.", "taken": "This browser has other work under that name. To open it, press “Another student”.", "playing": "Deal {deal}: not finished", "won": "Deal {deal}: won", "lost": "Deal {deal}: done, {score} up", "practice": "This is practice. The deal is handed in as it first ended.", "copied": "Copied. Paste this line where your teacher asked.", "copy_by_hand": "Copy this line, and paste it where your teacher asked.", "so_far": "Deals finished: {done} of {deals}. You can play on and hand in again.", "line": "The line to hand in", "unsaved": "This browser cannot store your work just now. Hand in before you reload.", "no_kernel": "Your work is kept, and the new table will offer to continue it.", "which": "Are you another student, or is this a correction of the name “{name}”? Press one of the two buttons." }, "hand_in": { "not_games": "games must be a list of games, such as [table.game], and {value} is not a game.", "how_many": "A line holds from 1 to {most} games.", "not_a_name": 'The name comes first, as text: st.hand_in("Anna Lee", games). It cannot be {value}.', "no_name": "The name is empty. Type your first name and surname.", "long_name": "The name is longer than {most} characters. Type only your first name and surname.", "cut_short": "The line is cut short. Copy all of it again, from STMYH to FIN.", "damaged": "The line was changed on its way. Copy it again, from STMYH to FIN." } };

// ../sirtommy_widget/_assets/text/ru.json
var ru_default = { "rank": { "1": "Т", "2": "2", "3": "3", "4": "4", "5": "5", "6": "6", "7": "7", "8": "8", "9": "9", "10": "10", "11": "В", "12": "Д", "13": "К" }, "a_rank": { "1": "туз", "2": "двойка", "3": "тройка", "4": "четвёрка", "5": "пятёрка", "6": "шестёрка", "7": "семёрка", "8": "восьмёрка", "9": "девятка", "10": "десятка", "11": "валет", "12": "дама", "13": "король" }, "rank_name": { "1": "туз", "2": "двойка", "3": "тройка", "4": "четвёрка", "5": "пятёрка", "6": "шестёрка", "7": "семёрка", "8": "восьмёрка", "9": "девятка", "10": "десятка", "11": "валет", "12": "дама", "13": "король" }, "suit": { "C": "♣", "D": "♦", "H": "♥", "S": "♠" }, "suit_name": { "C": "треф", "D": "бубён", "H": "червей", "S": "пик" }, "list": { "and": "и", "or": "или" }, "number": { "thousands": " ", "point": "," }, "cards": { "one": "{card:card}", "bad_suit": 'Масти {value} нет. Укажите "C", "D", "H" или "S".', "unreadable": "{value} — не карта. Напишите достоинство (Т, 2–10, В, Д или К), затем масть (C, D, H, S или её знак): 10D, Д♥.", "no_suit": "У карты {value} нет масти. Добавьте C, D, H, S или знак масти: 10D, Д♥.", "ambiguous_t": "Латинская T среди русских букв неоднозначна: латинская T — десятка, а русская Т — туз. Обозначьте десятку числом 10, а туза — русской Т.", "too_many": "Список карт слишком длинный: в колоде их не больше 52.", "not_cards": '{value} — не список карт. Передайте строку вроде "Т К 2 9" или упорядоченный список.', "not_a_rank": "{value} — не достоинство карты. Напишите Т, 2–10, В, Д или К, без масти." }, "deal": { "unreadable": "{value} — не номер расклада. Укажите целое число, например 7, или номер из PySolFC, например pysol:24.", "out_of_range": "Расклада {value} нет. Номера идут от 0 до {last}.", "pysol_range": "В PySolFC нет расклада {value}. Номера там идут от 1 до 10^20 и от ms1 до ms8589934591.", "pysol_deck": "Для расклада {deal} нужны все 52 карты. С уменьшенной колодой укажите обычный номер." }, "setup": { "deal_and_deck": "Укажите либо номер расклада, либо колоду, но не то и другое сразу.", "piles_not_a_list": 'piles — список, по элементу на стопку, например ["9 9", "В", "", "8 К"], а получено {value}.', "too_many_foundations": "Указано оснований: {given}, а по этим правилам их {most}. Назовите только верхнюю карту каждого.", "too_many_piles": "Указано слишком много стопок: по этим правилам их {most}. Уберите лишние или передайте rules=Rules(piles=...).", "foreign": "В колоде {rules} нет таких карт: {cards:card}. Измените карты или правила.", "doubled": "Лишние повторы: {doubled:card}. Каждая карта в колоде одна, а карт одного достоинства — {suits}, считая лежащие в основаниях.", "doubled_and_missing": "Колода составлена неверно. Лишние повторы: {doubled:card}. Не хватает: {missing:card}.", "missing": "В колоде {given} из {cards} карт. Не хватает: {missing:card}. Для уменьшенной колоды передайте rules=Rules(...), а чтобы задать только первые карты, вызовите Game.starting_with.", "position_and_more": "У позиции уже есть свои стопки, карта и правила. Передайте её одну или вместе с seed." }, "move": { "unreadable": '{value} — не ход. Ходы записываются так: "draw", "place 2", "build" и "build 2", с номером любой стопки.', "not_a_pile": "{value} — не стопка. Номер стопки — целое число, счёт идёт с 0.", "no_such_pile": "Стопки {value} нет. Выберите {piles|or}.", "after_draw": "Позиция не знает следующую карту. Все возможные карты перечисляет draws().", "card_waiting": "Карта {card:card} ждёт хода: сыграйте её, прежде чем открывать следующую.", "no_fit": "{card:card} не подходит ни к одному основанию: подойдёт {needs:a_rank|or}.", "empty_pile": "Стопка {pile} пуста: из неё нечего поднять.", "none_waiting": "Открытой карты нет: сначала откройте карту из колоды.", "stock_empty": "Колода закончилась, пересдачи нет: поднимайте карты из стопок.", "already_won": "Партия окончена победой. Начните новый расклад.", "already_lost": "Партия окончена: ни одна верхняя карта не подходит. Начните новый расклад.", "no_undo": "Отменять нечего.", "no_redo": "Возвращать нечего: отменённых ходов нет.", "between_piles": "Из стопки в стопку карты не перекладывают: верхнюю можно только поднять на основание." }, "record": { "not_text": "Запись партии — это строка, какую возвращает game.record(), а получено {value}. Файл открывает Game.load.", "too_long": "Здесь больше 64 КБ — для записи партии это слишком много. Оставьте только строку от STMY до END.", "none": "В тексте {value} нет записи партии. Запись — это одна строка от STMY до END.", "several": "Разных записей в этом тексте: {found}. Открывайте их по одной.", "newer": "Это запись формата {version}, из более новой версии sirtommy-widget. Обновите пакет, чтобы открыть её.", "cut_short": "Запись оборвана. Скопируйте её целиком, от STMY до END.", "damaged": "Запись повреждена: контрольная сумма не сходится. Скопируйте её заново, ничего не меняя.", "impossible": "В записи — невозможная партия. {cause}", "bad_position": "Такой начальной позиции не бывает." }, "step": { "turned": "открыта карта {card:card}", "up": "{cards:card|and} — на основание", "then": "{first}; затем {second}", "to_empty": "{card:card} — в пустую стопку {pile}", "to_pile": "{card:card} — в стопку {pile}, на {top:card}; {buries}", "buries": "запирает {cards:card|and}", "buries_many": { "one": "запирает {count} карту", "few": "запирает {count} карты", "many": "запирает {count} карт" }, "buries_nothing": "ничего не запирает", "because": "{sentence} ({reason})", "won": "{sentence}. Победа: собраны все {score}!", "lost": "{sentence}. Поражение: собрано {score}." }, "input": { "whole_number": "{name} — целое число от {low} до {high}, а получено {value}.", "language": "Языка {value} нет. Выберите {known|or}.", "rules": "rules — это объект Rules, например Rules(piles=2, ranks=5, suits=2), а получено {value}.", "path": '{value} — не путь. Укажите имя файла, например "game.txt".', "not_text": "Этот файл — не текст в UTF-8, UTF-16, Windows-1251 или Windows-1252. Сохраните его в UTF-8.", "not_in_encoding": "Файл не читается как текст в кодировке {encoding}. Укажите другую кодировку или не указывайте никакой.", "encoding": "Кодировка encoding={value} неизвестна. Укажите, например, 'utf-8' или 'cp1251'.", "file_kept": "Ничего не записано: файл {path} уже есть, и он изменён или создан не этой командой. Выберите другое имя либо сначала переместите или удалите этот файл.", "newer_pickle": "Этот pickle создан более новой версией. Чтобы открыть его, обновите sirtommy-widget." }, "settings": { "switch": "{name} принимает True или False, а получено {value}.", "choice": "{name} принимает {choices|or}, а получено {value}.", "unknown": "У SirTommy нет настройки {name}. Возможно, имелось в виду {choices|or}?", "not_a_game": "{value} — не объект Game. Номер расклада указывают так: SirTommy(deal=7).", "game_and_deal": "У партии уже есть расклад и правила. Передайте либо партию, либо deal и rules.", "rules_fixed": "Присваивание rules не меняет стол. Создайте новый: SirTommy(rules=...).", "deals_alone": "deals= сам создаёт партии стола. Уберите game и deal.", "deals_fixed": "Расклады задания изменить нельзя. Создайте новый стол: st.SirTommy(deals=[...])." }, "table": { "deal": "Расклад {deal}", "own_deal": "Свой расклад", "score": "собрано {score}/{cards}", "name": "Сэр Томми", "not_understood": "Python не понял эту команду. Перезагрузите страницу.", "stale": "Позиция только что изменилась, поэтому ход не сделан.", "strict": "Это строгая игра: ходы назад не берут.", "no_previous": "На этом столе ещё не было других партий.", "begin": "Нажмите на колоду, чтобы открыть первую карту.", "begin_position": "Ваш ход.", "use_keys": "щёлкните, чтобы играть клавишами", "busy": "Ждём Python: ваши ходы не потеряются.", "no_kernel": "Ядро не подключено. Запустите ячейку ещё раз.", "no_kernel_record": "Чтобы продолжить партию, вставьте её запись в новый стол:", "buries": "запрёт {count}", "won": "Победа!", "lost": "Ходов больше нет", "final_score": { "one": "Собрано {score} из {count} карты", "few": "Собрано {score} из {count} карт", "many": "Собрано {score} из {count} карт" }, "space": "Пробел", "no_strategy": "У этого стола нет стратегии.", "strategy_failed": "ошибка{where}. {cause}", "tally": "Сыграно {played}, выиграно {won}", "strategy_interrupted": "работа прервана{where}. Нет ли в ней бесконечного цикла?", "at_line": " в строке {number}: «{code}»", "outdated": "Функция {name} определена заново. На столе пока прежняя.", "printed": "Что она напечатала", "busy_strategy": "Ждём Python. Если стратегия зависла, прервите ядро кнопкой ■.", "won_by": "Победа: {name}", "gone": "У этой партии не было номера расклада, а в ядре её больше нет.", "no_kernel_kept": "Партия сохранена: новый стол предложит её продолжить.", "begin_or": "Нажмите на колоду, чтобы начать, или:", "move_or": "Ваш ход, или:", "streak": "Побед подряд: {streak} (рекорд {best})", "deadline": "срок {place}", "won_peeking": "Победа с подглядыванием" }, "button": { "undo": "Отменить", "redo": "Вернуть ход", "more": "Ещё", "new_deal": "Новый расклад", "restart": "Начать сначала", "retry": "Ещё раз", "previous": "К предыдущей партии", "deal_number": "Номер расклада", "go": "Перейти", "copy_record": "Копировать запись", "record": "Запись этой партии", "copied": "Запись скопирована.", "copy_by_hand": "Выделите запись и скопируйте её:", "paste_record": "Вставьте запись", "open": "Открыть", "auto_draw": "Открывать карты автоматически", "auto_build": "Поднимать безопасные карты", "language": "Язык", "own_language": "Русский", "full_screen": "Во весь экран", "close": "Закрыть", "drawer": "Панели", "help": "Как играть", "step": "Шаг", "play": "Пуск", "pause": "Пауза", "speed": "Скорость", "history": "История", "hint": "Совет", "coach": "Тренер", "ask_coach": "Показать шансы ходов и причины", "chance_bar": "Всегда показывать шанс", "watch": "Смотреть игру чемпиона", "stop_watching": "Остановить", "finish": "Собрать", "review": "Разбор", "peek": "Можно ли ещё выиграть?", "original": "К исходной партии", "odds": "Шансы", "reveal": "Угадайте и откройте ответ", "forget": "Забыть партии…", "forget_now": "Забыть", "cancel": "Отмена", "today": "Расклад дня", "take_new": "Взять новую", "try_again": "Повторить", "deadlines": "Показывать сроки на картах", "show_line": "Показать путь к победе", "easy": "Лёгкий", "medium": "Средний", "hard": "Трудный", "difficulty": "Новый расклад, который можно выиграть", "begin": "Начать", "hand_in": "Сдать", "next_deal": "Следующий расклад", "save_file": "Сохранить в файл", "rename": "Исправить моё имя", "afresh": "Другой ученик" }, "help": { "aim": "Соберите четыре основания от туза до короля. Масть не важна.", "turn": "Карты открывают по одной. Нажмите на стопку, чтобы положить карту в неё. Пересдачи нет, и перекладывать карты между стопками нельзя.", "build": "Карта со стрелкой подходит к основанию: нажмите на неё, чтобы поднять, или придержите. Карты можно и перетаскивать.", "advice": "Старайтесь не класть старшую карту на младшую. Запертая таким образом карта затенена и помечена точкой.", "place": "Положить в стопку", "build_top": "Поднять карту из стопки", "draw": "Открыть карту", "build_waiting": "Поднять открытую карту", "undo": "Отменить, вернуть", "read": "Прочитать стопку вслух", "leave": "Закрыть панель, покинуть стол", "walk": "Листать историю", "step": "Шаг; пуск или пауза" }, "spoken": { "card": "{rank:rank_name} {suit:suit_name}", "stock": { "one": "Колода, {count} карта. Открыть карту", "few": "Колода, {count} карты. Открыть карту", "many": "Колода, {count} карт. Открыть карту" }, "waiting": "Открытая карта: {card}", "waiting_fits": "Открытая карта: {card}, подходит к основанию", "none_waiting": "Открытой карты нет", "foundation": "Основание {number}: {card}", "empty": "пусто", "pile": { "one": "Стопка {pile}: {count} карта, сверху {card}", "few": "Стопка {pile}: {count} карты, сверху {card}", "many": "Стопка {pile}: {count} карт, сверху {card}" }, "empty_pile": "Стопка {pile}: пусто", "place": "Положить сюда: {note}", "send_up": "Поднять из стопки {pile}: {card}", "top_fits": "В стопке {pile} подходит {card}", "in_pile": "{card}, {depth}-я сверху из {size}", "buried": "заперта", "taken_back": "Ход отменён", "board": "Карты. Правила и клавиши — по вопросительному знаку" }, "history": { "move": "Ход {at} из {length}", "kept": "Следующие ходы сохраняются, пока вы не сыграете иначе." }, "why": { "lost": "выиграть уже нельзя, собираем что можно", "hopeless": "победа почти невозможна, собираем что можно", "certain": "верная победа", "hold_card": "лучше придержать: шанс около {percent}%", "chance": "шанс победы около {percent}%", "nearly_sure": "шанс победы выше 99%", "exact_chance": "шанс победы {percent}% по точному расчёту" }, "cause": { "place": { "one": "первой среди {rank:of_ranks}", "few": "одной из {count:few_of} первых среди {rank:of_ranks}", "many": "одной из {count:few_of} первых среди {rank:of_ranks}" }, "unclear": "После такого хода картой {card:card} чемпион выигрывает реже, но простой причины тут нет.", "hold": "Придержите {card:card}: это основание нужно карте {rival:card} из стопки {pile}.", "hold_softly": "Придержите {card:card}: карта {rival:card} из стопки {pile} должна уйти {place}, а этот ход займёт одно из таких мест.", "never_up": "Отсюда карта {card:card} никогда не уйдёт на основание из-за {cards:card|and}.", "clash": "Здесь карта {card:card} должна уйти {place}, но {rivals}.", "rivals": { "one": "единственное такое место уже нужно карте {cards:card}", "few": "эти места уже нужны картам {cards:card|and}", "many": "эти места уже нужны картам {cards:card|and}" }, "knot": "карты {cards:card|and} запирают друг друга", "big_knot": "карты {cards:card} и ещё {count} запирают друг друга", "after_this": "После этого {what}, и выиграть уже нельзя.", "already": "Выиграть уже нельзя: {what}.", "no_pile": "После этого ни одна стопка не примет {rank:one_rank}, а их в колоде ещё {count}.", "cramped": "После этого, куда ни положи {rank:one_rank}, этой карте придётся уйти {place}, а в колоде их ещё {count}.", "buries_builder": "Этот ход запирает карту {card:card}, которую можно поднять уже сейчас.", "buries_last": "Этот ход запирает {card:card}, а в колоде больше нет {rank:of_ranks}.", "nowhere": "Выиграть уже нельзя: куда ни положи {card:card}, какие-нибудь карты запрут друг друга.", "buries": "Этот ход запирает {cards:card|and}, а лучший ход — нет.", "buries_many": { "one": "Этот ход запирает {count} карту, а лучший ход её не трогает.", "few": "Этот ход запирает {count} карты, а лучший ход их не трогает.", "many": "Этот ход запирает {count} карт, а лучший ход их не трогает." }, "piles": { "one": "одна стопка примет", "few": "две стопки примут", "many": "две стопки примут" }, "few_piles": "После этого только {piles} {rank:one_rank}, а их в колоде ещё {count}.", "few_late_piles": "После этого только {piles} {rank:one_rank} со сроком не меньше {deadline}, а их в колоде ещё {count}.", "early": "Здесь карта {card:card} должна уйти {place}, а {instead}.", "could_go_up": "поднять её можно уже сейчас", "could_wait": "в стопке {pile} она могла бы ждать дольше" }, "merit": { "only_draw": "Ходить нечем, пока не открыта следующая карта.", "can_wait": "Поднять {cards:card|and} можно и после следующей карты.", "safe": "Придерживать {card:card} незачем: все младшие карты уже собраны.", "is_due": "Карта {card:card} в любом случае должна уйти следующей среди {rank:of_ranks}.", "place_is_free": "Карта {card:card} может уйти сейчас: никто из {rank:of_ranks} не пропустит свой срок.", "fits": "Карта {card:card} подходит к основанию.", "empty": "В пустой стопке {card:card} ничего не запирает.", "clean": "Там {card:card} ничего не запирает.", "buried_already": "Карта {card:card} запирает лишь то, что уже заперто.", "victims": "{cards:card|and}", "many_victims": { "one": "{count} карту", "few": "{count} карты", "many": "{count} карт" }, "keeps_pile": "Ход запирает {victims}, зато бережёт стопку {pile} для старших карт, которых в колоде ещё {count}.", "others_unseen": "Ход запирает {victims}, но {rank:of_ranks} в колоде ещё {count}.", "all_bury": "Ход запирает {victims}, но в любой стопке что-нибудь окажется заперто.", "buries_anyway": "Ход запирает {victims}, но заметно лучшего хода чемпион не видит.", "for_cards": "Победа невозможна или крайне маловероятна, поэтому цель — собрать побольше карт." }, "few": { "1": "1", "2": "2", "3": "3", "4": "4" }, "few_of": { "2": "двух", "3": "трёх", "4": "четырёх" }, "of_ranks": { "1": "тузов", "2": "двоек", "3": "троек", "4": "четвёрок", "5": "пятёрок", "6": "шестёрок", "7": "семёрок", "8": "восьмёрок", "9": "девяток", "10": "десяток", "11": "валетов", "12": "дам", "13": "королей" }, "one_rank": { "1": "туза", "2": "двойку", "3": "тройку", "4": "четвёрку", "5": "пятёрку", "6": "шестёрку", "7": "семёрку", "8": "восьмёрку", "9": "девятку", "10": "десятку", "11": "валета", "12": "даму", "13": "короля" }, "coach": { "off": "На этом столе советы отключены.", "no_advice": "Совета пока нет: при этих правилах он появляется, когда карт остаётся мало.", "not_certain": "Победа ещё не гарантирована.", "turn": "открыть карту", "send_up": "{card:card} — на основание", "to_pile": "{card:card} — в стопку {pile}", "better": "Лучше: {move}", "champion": "Чемпион", "chance": "Шанс", "pile": "Стопка {piles|or}", "meaning": "Шанс — это вероятность победы, если дальше играет чемпион. Порядка карт он не видит.", "exact": "Эти шансы вычислены точно.", "peeking": "Это подглядывание: решатель смотрит порядок карт в колоде.", "thinking": "Считаем…", "winnable": "Мы подсмотрели порядок карт: да, выиграть можно.", "unwinnable": "Мы подсмотрели порядок карт: нет, выиграть нельзя.", "undecided": "Решателю не хватило времени.", "hint": "{move}. {reason}", "below": "{move}: нажмите ниже карты {top:card}", "winning_line": "Путь к победе (с подглядыванием)", "never": "Из более ранних позиций выиграть тоже нельзя.", "looking_back": "Ищем последнюю позицию, из которой можно было выиграть…", "go_back": "Вернуться к ходу {at} — последнему, после которого можно было выиграть", "played": "Карта № {number}: {move}", "deadlines": "Число на карте — её срок. Дама с числом 2 должна уйти на основание первой или второй среди дам." }, "review": { "luck": "Везение", "skill": "Ходы", "card": "Карта", "chart": "Шанс победы, карта за картой", "points": "Потеря, пунктов", "played": "Сыграно", "better": "Лучше", "inaccuracy": "неточность", "mistake": "ошибка", "blunder": "грубая ошибка", "clean": "Ни один ход не стоил и 5 пунктов шанса на победу.", "never": "Этот расклад нельзя было выиграть, даже зная порядок карт.", "undecided": "Решателю не хватило времени выяснить, до какого хода расклад можно было выиграть.", "won": "Партия выиграна.", "still": "Зная порядок карт, расклад ещё можно выиграть.", "last": "Зная порядок карт, расклад можно было выиграть вплоть до карты № {card}. Победу упустил ход: {move}.", "why": "Почему", "worst": "Худший ход сделан на карте № {card}: {move}. Он снизил шанс победы с {before} до {after}.", "accuracy": "Точность: {percent}%. Ходы чемпиона дают 100%, а ходы наугад — около 0%.", "good_luck": "С картами повезло: в целом они повышали шанс победы.", "bad_luck": "С картами не повезло: в целом они снижали шанс победы.", "usual_luck": "Особого везения или невезения не было." }, "tab": { "unseen": { "one": "В колоде осталась {count} карта:", "few": "В колоде осталось {count} карты:", "many": "В колоде осталось {count} карт:" }, "rank": "{rank:rank_name}: {count}", "rank_fits": "{rank:rank_name}: {count}, подойдёт", "question": "Подойдёт ли следующая карта?", "fitting": "Подходящих закрытых карт: {fitting} из {of}", "stock_empty": "Следующей карты не будет.", "not_counted": "Сначала можно поднять {cards:card|and}. Ответ этого не учитывает: он дан для оснований в их нынешнем виде." }, "kept": { "continue": "Продолжить расклад {deal} ({score}/{cards})", "continue_set": "Продолжить свой расклад ({score}/{cards})", "title": "Недавние партии", "none": "Здесь будут храниться ваши партии.", "unsaved": "Браузер сейчас не может хранить партии: после перезагрузки они пропадут. Чтобы сохранить партию, скопируйте её запись.", "playing": "{score}/{cards}, продолжить", "won": "победа", "lost": "поражение, {score}/{cards}", "sure": "Забыть все эти партии и счёт? Работа над заданиями останется." }, "strategy": { "not_a_function": "Для {name} нужна функция, а получено {value}. Передайте саму функцию, без скобок и кавычек: f, а не f().", "signature": "Функция {name} объявлена с параметрами {taken}, а вызывается с одним: напишите def f({argument}). Остальным параметрам дайте значения по умолчанию.", "not_a_pile": "Функция {name} вернула {value}, а стратегия должна вернуть номер стопки: {piles|or}. {advice}", "returned_nothing": "Не пропущен ли где-нибудь return?", "returned_no_such_pile": "Стопки нумеруются с 0; верните номер стопки, а не её верхнюю карту.", "returned_bool": "Это логическое значение: выберите стопку с помощью if и else.", "returned_float": "Это дробное число: делите через // или примените int().", "returned_card": "Это карта: верните номер стопки, в которую её положить.", "returned_move": "Чтобы возвращать ходы, поставьте над функцией @st.every_move.", "returned_other": 'Верните само число или число с объяснением: return 2, "объяснение".', "illegal_move": "Функция {name} вернула {value}, но так пойти нельзя. {cause} Возможные ходы: {moves|and}.", "happened": "\nЭто случилось, когда играла стратегия {name}:\n{position}\n\nЧтобы повторить, выполните:\n{line}" }, "advice": { "none": "Здесь совета нет: чемпион знает только обычные правила, а эта партия с {rules} слишком велика для точного расчёта. {size}", "size": "Точный расчёт возможен, если закрытых карт не больше {unseen} и стопок не больше {piles} или если несобранных карт не больше {cards}, а порядков колоды не больше {orders}.", "not_a_position": "{value} — не партия (Game) и не позиция (Position). Партия на столе — это table.game.", "not_a_game": "Здесь нужна партия (Game) с порядком карт и ходами, а получено {value}. Партия на столе — это table.game.", "lead": "Лучше всего: {moves}", "moves": "Ходы", "chance": "Шанс победы", "exact": "Это точные шансы при наилучшей игре вслепую.", "estimated": "Это оценки на случай, если дальше играет чемпион.", "lost": "Выиграть уже нельзя, поэтому цель — собрать побольше карт.", "hopeless": "Победа крайне маловероятна, поэтому цель — собрать побольше карт.", "place_pile": "в стопку {pile}", "build": "на основание", "build_pile": "поднять из стопки {pile}", "why": "Почему", "draw": "открыть карту", "place_any": "в стопку {piles|or}" }, "assignment": { "deals": "В deals нужно от 1 до {most} разных раскладов, например [1, 2, 3].", "name_first": "Сначала введите имя.", "only_these": "На этом столе задание: выберите один из его раскладов.", "title": "Задание", "lead": { "one": "Задание: {count} расклад", "few": "Задание: {count} расклада", "many": "Задание: {count} раскладов" }, "ask": "Ваши имя и фамилия", "how": "Доиграйте каждый расклад до конца — до победы или поражения. Потом нажмите «Сдать».", "continue": "Продолжить: {name} (сыграно {done} из {deals})", "change": "{name}: исправить имя или сменить ученика", "kept": "Работа каждого ученика остаётся в этом браузере под его именем.", "taken": "В этом браузере под таким именем уже есть работа. Чтобы открыть её, нажмите «Другой ученик».", "playing": "Расклад {deal}: не доигран", "won": "Расклад {deal}: победа", "lost": "Расклад {deal}: сыгран, собрано {score}", "practice": "Это тренировка. Сдаётся первая законченная партия на этом раскладе.", "copied": "Скопировано. Вставьте эту строку туда, куда просил учитель.", "copy_by_hand": "Скопируйте эту строку и вставьте туда, куда просил учитель.", "so_far": "Доиграно раскладов: {done} из {deals}. Можно доиграть и сдать ещё раз.", "line": "Строка для сдачи", "unsaved": "Браузер сейчас не может сохранить вашу работу. Сдайте её до перезагрузки страницы.", "no_kernel": "Ваша работа сохранена, и новый стол предложит её продолжить.", "which": "Вы другой ученик или исправляете имя «{name}»? Нажмите одну из двух кнопок." }, "hand_in": { "not_games": "В games нужен список партий, например [table.game], а {value} — не партия.", "how_many": "В строку помещается от 1 до {most} партий.", "not_a_name": 'Первым идёт имя, в кавычках: st.hand_in("Анна Ли", games). {value} — не имя.', "no_name": "Имя не указано. Введите имя и фамилию.", "long_name": "Имя длиннее {most} знаков. Введите только имя и фамилию.", "cut_short": "Строка обрезана. Скопируйте её заново целиком, от STMYH до FIN.", "damaged": "Строка повреждена при пересылке. Скопируйте её заново, от STMYH до FIN." } };

// src/text.ts
var CATALOGUES = { en: en_default, ru: ru_default };
var PLACEHOLDER = /\{(\w+)(?::(\w+))?(?:\|(\w+))?\}/g;
var LANGUAGES = Object.keys(CATALOGUES);
var PLURALS = new Map(LANGUAGES.map((language) => [language, new Intl.PluralRules(language)]));
function pickLanguage(asked, browser) {
  const wishes = [asked ?? "", ...browser].map((tag) => tag.toLowerCase().split("-")[0] ?? "");
  return wishes.find((language) => LANGUAGES.includes(language)) ?? "en";
}
function splitCard(card) {
  const rank = card.replace(/\D/g, "");
  return { rank, suit: card.slice(rank.length) };
}
function cardsIn(value) {
  if (typeof value === "string") return /^\d+[CDHS]$/.test(value) ? [value] : [];
  if (Array.isArray(value)) return value.flatMap(cardsIn);
  return value && typeof value === "object" ? Object.values(value.params).flatMap(cardsIn) : [];
}
var Words = class _Words {
  /** `aloud` spells cards out, since screen readers skip or garble the suits' signs. */
  constructor(language, aloud = false) {
    this.language = language;
    this.aloud = aloud;
  }
  language;
  aloud;
  get spoken() {
    return new _Words(this.language, true);
  }
  say(key, params = {}) {
    const [section = "", name = ""] = key.split(".");
    const entry2 = CATALOGUES[this.language]?.[section]?.[name] ?? key;
    const template = typeof entry2 === "string" ? entry2 : entry2[PLURALS.get(this.language)?.select(Number(params.count)) ?? "other"];
    return (template ?? key).replace(
      PLACEHOLDER,
      (_2, param, lookup, conjunction) => this.show(params[param] ?? "", lookup, conjunction)
    );
  }
  sentence({ key, params }) {
    const text = this.say(key, params);
    return text.charAt(0).toUpperCase() + text.slice(1);
  }
  percent(share, digits = 0) {
    return `${(100 * share).toFixed(digits).replace(".", this.say("number.point"))}%`;
  }
  /** Only an exact chance may be shown as a certainty. */
  chance({ value, exact }) {
    if (value < 5e-3 && !(exact && value === 0)) return "<1%";
    return value >= 0.995 && !(exact && value === 1) ? ">99%" : this.percent(value);
  }
  card(card) {
    const { rank, suit } = splitCard(card);
    if (!suit) return this.say(`${this.aloud ? "rank_name" : "rank"}.${rank}`);
    if (this.aloud) return this.say("spoken.card", { rank, suit });
    return this.say(`rank.${rank}`) + this.say(`suit.${suit}`);
  }
  show(value, lookup, conjunction) {
    if (Array.isArray(value)) {
      const items = value.map((item) => this.show(item, lookup));
      if (!conjunction || items.length < 2) return items.join(", ");
      return `${items.slice(0, -1).join(", ")} ${this.say(`list.${conjunction}`)} ${items.at(-1)}`;
    }
    if (typeof value === "object") return this.say(value.key, value.params);
    if (lookup === "card") return this.card(String(value));
    return lookup ? this.say(`${lookup}.${value}`) : String(value);
  }
};

// src/panels/kept.ts
function offerButton(context, game) {
  const key = game.deal ? "kept.continue" : "kept.continue_set";
  const text = context.words.say(key, { deal: game.deal ?? "", ...scoreOf(game) });
  return button(context, "continue", () => resume(context, game), { text, primary: true });
}
function recentGames(context) {
  const { state, words, link } = context;
  const games = link.games.recent(state);
  const tally = link.games.tally(state);
  return b`<div class="st-recent" role="group" aria-label=${words.say("kept.title")}>
    <p class="st-heading" aria-hidden="true">${words.say("kept.title")}</p>
    <div class="st-games">
      ${games.length ? games.map((game) => row(context, game)) : note(words.say("kept.none"))}
    </div>
    ${link.games.failing ? note(words.say("kept.unsaved")) : A}
    <hr />
    <p class="st-note st-tally">
      ${words.say("table.tally", tally)}${tally.won ? b`<br />${words.say("table.streak", tally)}` : A}
    </p>
    ${forgetting(context)}
  </div>`;
}
function row(context, game) {
  const { words } = context;
  const when = new Date(game.time);
  const today = when.toDateString() === (/* @__PURE__ */ new Date()).toDateString();
  const format = today ? { hour: "2-digit", minute: "2-digit", hourCycle: "h23" } : { day: "numeric", month: "short" };
  const player = game.strategy ? ` · ${strategyName(game.strategy, words)}` : "";
  const text = b`<span>${dealName(game, words)}</span>
    <small>${words.say(`kept.${game.status}`, scoreOf(game))}${player} · ${when.toLocaleString(words.language, format)}</small>`;
  return button(context, "recent", () => resume(context, game), { text });
}
function forgetting(context) {
  const { words, link, local } = context;
  const ask = (forgetting2) => () => context.change({ forgetting: forgetting2 });
  const options = { keepsMenu: true };
  const forget = () => {
    link.forget();
    context.change({ forgetting: false });
  };
  return b`<div class="st-forget">
    ${button(context, "forget", ask(!local.forgetting), { ...options, label: local.forgetting ? "cancel" : "forget" })}
    ${local.forgetting ? [button(context, "forget_now", forget), note(words.say("kept.sure"))] : A}
  </div>`;
}
function resume({ link, state }, game) {
  const { id, record, redo = null, strategy, by_hand } = game;
  link.send({
    type: "resume",
    id,
    record,
    redo,
    strategy,
    by_hand,
    review: game.status !== "playing" && state.settings.hints
  });
}
function scoreOf({ score, rules }) {
  return { score, cards: rules.ranks * rules.suits };
}
function note(text) {
  return b`<p class="st-note">${text}</p>`;
}

// src/panels/toolbar.ts
function toolbar(context) {
  const { state, words, geometry } = context;
  const cards = state.rules.ranks * state.rules.suits;
  const score = geometry.narrow || state.coach?.chance ? `${state.score}/${cards}` : words.say("table.score", { score: state.score, cards });
  return b`<div class="st-toolbar">
    ${menu(context, "deal", dealName(state, words), dealMenu)}
    <span class="st-score">${score}</span>
    ${chanceBar(context)}
    ${geometry.narrow ? A : mainButtons(context)}
    ${menu(context, "more", words.say("button.more"), moreMenu)}
  </div>`;
}
function mainButtons(context) {
  const { state } = context;
  const options = { enabled: state.at > 0 || context.link.pending > 0, repeatable: true };
  const help2 = context.geometry.narrow && state.coach?.canFinish ? finishButton(context) : button(context, "hint", { type: "hint" });
  return b`${state.settings.undo ? button(context, "undo", { type: "undo" }, options) : A}
    ${state.coach && state.status === "playing" ? help2 : A}`;
}
function menu(context, name, label, items) {
  const shown = name === "deal" && context.geometry.narrow && context.state.deal || label;
  const open = context.local.menu === name;
  return b`<div class="st-menu-holder" data-menu=${name}>
    <button type="button" class="st-button" data-name=${name} aria-expanded=${open} data-repeatable
      aria-label=${label} @click=${() => context.change({ menu: open ? null : name })}><span>${shown}</span></button>
    ${open ? b`<div class="st-menu st-paper">${items(context)}</div>` : A}
  </div>`;
}
function dealMenu(context) {
  const { settings, at, hasPrevious } = context.state;
  const restart = settings.undo ? button(context, "restart", { type: "restart" }, { enabled: at > 0 }) : A;
  if (context.state.assignment) {
    return b`<div class="st-items">${restart} ${copyButton(context)}</div>`;
  }
  return b`<div class="st-items">
    ${button(context, "new_deal", { type: "new_deal" })}
    ${context.state.standard ? difficulties(context) : A}
    ${button(context, "today", { type: "todays_deal" })}
    ${restart}
    ${button(context, "previous", { type: "previous_game" }, { enabled: hasPrevious })}
    ${entry(context, "deal_number", "go", (deal) => ({ type: "new_deal", deal }))}
    <hr />
    ${copyButton(context)}
    ${entry(context, "paste_record", "open", (text) => ({ type: "open_record", text }))}
    </div>
    ${recentGames(context)}`;
}
function difficulties(context) {
  return b`<div class="st-choices" role="group" aria-label=${context.words.say("button.difficulty")}>
    ${["easy", "medium", "hard"].map(
    (difficulty) => button(context, difficulty, { type: "graded_deal", difficulty })
  )}
  </div>`;
}
function moreMenu(context) {
  const { state, words, link, root } = context;
  const fullScreen = () => root.matches(":fullscreen") ? document.exitFullscreen() : root.requestFullscreen();
  const redo = button(context, "redo", { type: "redo" }, { enabled: state.at < state.length });
  return b`<div class="st-items">${availablePanels(state).map(
    (value) => button(context, value, { type: "set", name: "panel", value })
  )}
    <hr />
    ${state.settings.undo ? redo : A}
    ${document.fullscreenEnabled ? button(context, "full_screen", fullScreen) : A}
    <hr />
    ${toggle(context, "auto_draw")} ${toggle(context, "auto_build")}
    <div class="st-choices" role="group" aria-label=${words.say("button.language")}>
      ${LANGUAGES.map(
    (value) => b`<button type="button" class="st-button" lang=${value}
          aria-pressed=${value === words.language}
          @click=${() => link.send({ type: "set", name: "language", value })}>
          ${new Words(value).say("button.own_language")}
        </button>`
  )}
    </div></div>`;
}

// src/panels/ending.ts
function result({ state, geometry, words }) {
  const { stock, waiting, lanes } = geometry;
  const roomy = state.status === "won" && lanes.length > 2;
  const handEnd = geometry.narrow ? geometry.thumb : waiting;
  const [first, last] = roomy ? [lanes[0], lanes.at(-1)] : [stock, handEnd];
  const box = { ...first, width: last.x + last.width - first.x };
  return b`<div class="st-result" style=${boxStyle(box)} ?data-roomy=${roomy} ?data-named=${state.strategy}>
    <b>${ending(state, words)}</b><span>${finalScore(state, words)}</span>
    ${state.coach?.knot ? b`<small>${words.sentence(state.coach.knot)}</small>` : A}
  </div>`;
}
function endingButtons(context) {
  const { assignment } = context.state;
  const newDeal = button(context, "new_deal", { type: "new_deal" }, { primary: true });
  return b`<div class="st-ending">
    ${context.geometry.narrow ? mainButtons(context) : A}
    ${context.state.coach?.canReview ? button(context, "review", { type: "review" }) : A}
    ${context.state.settings.undo ? button(context, "retry", { type: "restart" }) : A}
    ${assignment ? onwardButton(context, assignment) : [copyButton(context), newDeal]}
  </div>`;
}

// src/panels/footer.ts
function footer(context) {
  const { state, link, words } = context;
  if (state.status !== "playing") {
    const says = link.refusal?.says;
    const refusal = says && !says.key.startsWith("move.") && words.sentence(says);
    return b`<div class="st-footer">
      ${refusal ? b`<span class="st-line" data-refused>${refusal}</span>` : A}
      ${context.local.copied?.done ? b`<span class="st-line">${words.say("button.copied")}</span>` : A}
      ${endingButtons(context)}
    </div>`;
  }
  const offer2 = link.kernel === "ready" && !link.pending ? link.games.offer(state) : void 0;
  const hint = state.coach?.hint;
  const python = link.refusal || hint ? void 0 : state.last?.python;
  const aside = b`<span class="st-aside">
    ${python ? b`<code>${python}</code>` : A}
    <small class="st-use-keys" aria-hidden="true">${words.say("table.use_keys")}</small>
  </span>`;
  return b`<div class="st-footer">
    <span class="st-line" ?data-refused=${link.refusal} ?data-hint=${hint}>${line(context, Boolean(offer2))}</span>
    ${offer2 ? offerButton(context, offer2) : aside}
  </div>`;
}
function line({ state, link, local, words }, offering) {
  if (link.kernel === "busy") return words.say(state.plan ? "table.busy_strategy" : "table.busy");
  if (local.copied?.done && !link.refusal) return words.say("button.copied");
  const message = link.refusal?.says ?? state.coach?.hint?.says ?? state.last?.says;
  if (message) return words.sentence(message);
  if (state.assignment && !state.assignment.name) return words.say("assignment.name_first");
  if (state.stock === state.rules.ranks * state.rules.suits) {
    return words.say(offering ? "table.begin_or" : "table.begin");
  }
  return words.say(offering ? "table.move_or" : "table.begin_position");
}

// src/panels/strategy.ts
var MAY_SCROLL = 80;
function strategyStrip(context) {
  const { state, words, autoplay } = context;
  if (!state.plan) return A;
  const { says, failed, outdated, printed } = state.plan;
  const name = strategyName(state.plan.name, words);
  const enabled = state.status === "playing";
  const label = autoplay.playing ? "pause" : "play";
  const setSpeed = (event) => {
    autoplay.speed = event.target.valueAsNumber;
  };
  const mended = failed && outdated;
  const text = says && !mended ? `${name}: ${words.say(says.key, says.params)}` : name;
  return b`<div class="st-strip">
    ${button(context, "step", { type: "step" }, { enabled: enabled && !mended, repeatable: true, label: failed && !mended ? "try_again" : "step" })}
    ${button(context, "play", () => autoplay.toggle(), { enabled: enabled && !failed, repeatable: true, label })}
    <input type="range" name="speed" min="0" max=${PAUSES_MS.length - 1} .value=${String(autoplay.speed)}
      aria-label=${words.say("button.speed")} title=${words.say("button.speed")} @input=${setSpeed} />
    <span class="st-line" ?data-failed=${failed && !mended} tabindex=${text.length > MAY_SCROLL ? 0 : A}>${text}</span>
    ${state.watching ? button(context, "stop_watching", { type: "watch", on: false }) : A}
    ${outdated ? newerFunction(context, name) : A}
    ${printed && !mended ? b`<pre tabindex="0" role="group" aria-label=${words.say("table.printed")}>${printed}</pre>` : A}
  </div>`;
}
function newerFunction(context, name) {
  return b`<div class="st-outdated" role="status">
    <span>${context.words.say("table.outdated", { name })}</span>
    ${button(context, "take_new", { type: "take_new_strategy" }, { primary: true })}
  </div>`;
}

// node_modules/lit-html/directives/unsafe-html.js
var e3 = class extends i2 {
  constructor(i3) {
    if (super(i3), this.it = A, i3.type !== t2.CHILD) throw Error(this.constructor.directiveName + "() can only be used in child bindings");
  }
  render(r3) {
    if (r3 === A || null == r3) return this._t = void 0, this.it = r3;
    if (r3 === E) return r3;
    if ("string" != typeof r3) throw Error(this.constructor.directiveName + "() called with a non-string value");
    if (r3 === this.it) return this._t;
    this.it = r3;
    const s2 = [r3];
    return s2.raw = s2, this._t = { _$litType$: this.constructor.resultType, strings: s2, values: [] };
  }
};
e3.directiveName = "unsafeHTML", e3.resultType = 1;
var o2 = e2(e3);

// ../sirtommy_widget/_assets/cards.json
var cards_default = {
  suits: {
    C: {
      shape: "M0-10a4.7 4.7 0 0 0-3.9 7.3A4.7 4.7 0 1 0-.9 3.6C-1 6.5-1.9 8.5-3.6 10H3.6C1.9 8.5 1 6.5.9 3.6A4.7 4.7 0 1 0 3.9-2.7 4.7 4.7 0 0 0 0-10Z",
      ink: "#23262e",
      robe: "#2b4a7e",
      trim: "#b8323a"
    },
    D: {
      shape: "M0-10.5Q3.4-4.6 8.2 0 3.4 4.6 0 10.5-3.4 4.6-8.2 0-3.4-4.6 0-10.5Z",
      ink: "#c41e2f",
      robe: "#b8323a",
      trim: "#2b4a7e"
    },
    H: {
      shape: "M0 10C-2.5 5.5-9.5 1-9.5-4.4A4.9 4.9 0 0 1 0-5.8 4.9 4.9 0 0 1 9.5-4.4C9.5 1 2.5 5.5 0 10Z",
      ink: "#c41e2f",
      robe: "#b8323a",
      trim: "#2b4a7e"
    },
    S: {
      shape: "M0-10.5C2.5-6 9-2.8 9 2.2A4.3 4.3 0 0 1 .9 4.3C1.1 6.8 2 8.6 3.6 10H-3.6C-2 8.6-1.1 6.8-.9 4.3A4.3 4.3 0 0 1-9 2.2C-9-2.8-2.5-6 0-10.5Z",
      ink: "#23262e",
      robe: "#2b4a7e",
      trim: "#b8323a"
    }
  },
  face: [
    "<rect x='.5' y='.5' width='99' height='139' rx='8' fill='#fffefa' stroke='#a9a79e'/>",
    "<g fill='{ink}' font-family='Arial,Helvetica,Liberation Sans,sans-serif' font-weight='700'>",
    "<text x='6' y='20.5' font-size='23' letter-spacing='-1.5'>{index}</text><path d='{shape}' transform='translate(41 12.5)scale(.76)'/>",
    "<g transform='rotate(180 50 70)'>",
    "<text x='6' y='20.5' font-size='23' letter-spacing='-1.5'>{index}</text><path d='{shape}' transform='translate(41 12.5)scale(.76)'/>",
    "</g>{centre}</g>"
  ],
  pip: "<path d='{shape}' transform='{place}'/>",
  pips: {
    "1": [
      "translate(50 70)scale(2.6)"
    ],
    "2": [
      "translate(50 41)scale(1.2)",
      "translate(50 99)scale(-1.2)"
    ],
    "3": [
      "translate(50 39)scale(1.2)",
      "translate(50 70)scale(1.2)",
      "translate(50 101)scale(-1.2)"
    ],
    "4": [
      "translate(28 39)scale(1.2)",
      "translate(72 39)scale(1.2)",
      "translate(28 101)scale(-1.2)",
      "translate(72 101)scale(-1.2)"
    ],
    "5": [
      "translate(28 39)scale(1.2)",
      "translate(72 39)scale(1.2)",
      "translate(28 101)scale(-1.2)",
      "translate(72 101)scale(-1.2)",
      "translate(50 70)scale(1.2)"
    ],
    "6": [
      "translate(28 39)scale(1.2)",
      "translate(72 39)scale(1.2)",
      "translate(28 101)scale(-1.2)",
      "translate(72 101)scale(-1.2)",
      "translate(28 70)scale(1.2)",
      "translate(72 70)scale(1.2)"
    ],
    "7": [
      "translate(28 39)scale(1.1)",
      "translate(72 39)scale(1.1)",
      "translate(28 101)scale(-1.1)",
      "translate(72 101)scale(-1.1)",
      "translate(28 70)scale(1.1)",
      "translate(72 70)scale(1.1)",
      "translate(50 54)scale(1.1)"
    ],
    "8": [
      "translate(28 39)scale(1.1)",
      "translate(72 39)scale(1.1)",
      "translate(28 101)scale(-1.1)",
      "translate(72 101)scale(-1.1)",
      "translate(28 70)scale(1.1)",
      "translate(72 70)scale(1.1)",
      "translate(50 54)scale(1.1)",
      "translate(50 86)scale(-1.1)"
    ],
    "9": [
      "translate(28 37)",
      "translate(72 37)",
      "translate(28 59)",
      "translate(72 59)",
      "translate(28 81)scale(-1)",
      "translate(72 81)scale(-1)",
      "translate(28 103)scale(-1)",
      "translate(72 103)scale(-1)",
      "translate(50 70)"
    ],
    "10": [
      "translate(28 37)",
      "translate(72 37)",
      "translate(28 59)",
      "translate(72 59)",
      "translate(28 81)scale(-1)",
      "translate(72 81)scale(-1)",
      "translate(28 103)scale(-1)",
      "translate(72 103)scale(-1)",
      "translate(50 48)",
      "translate(50 92)scale(-1)"
    ]
  },
  court: [
    "<rect x='12' y='25' width='76' height='90' rx='4' fill='#fbf3dc' stroke='{ink}' stroke-width='.8'/>",
    "<g stroke='#23262e' stroke-width='.7' stroke-linejoin='round' stroke-linecap='round'>",
    "{figure}<g transform='rotate(180 50 70)'>{figure}</g>",
    "<path d='M22 68h56v4H22z' fill='#e3b04b'/>",
    "</g>",
    "<path d='{shape}' transform='translate(23 37)scale(.7)'/><path d='{shape}' transform='translate(77 103)scale(-.7)'/>"
  ],
  figures: {
    "11": [
      "<path d='M76 70V38' fill='none' stroke-width='1.6'/>",
      "<path d='M76 28q5 7 0 12-5-5 0-12z' fill='#cfd6de'/>",
      "<path d='M22 70q2-10 19-13h18q17 3 19 13z' fill='{robe}'/>",
      "<path d='M38 58l15 12h9L45 57z' fill='#e3b04b'/>",
      "<path d='M39 40q-4 9-1 14h24q3-5-1-14z' fill='#8a5a2b'/>",
      "<path d='M41 56l4 6 5-3 5 3 4-6z' fill='#fff'/>",
      "<path d='M41 40h18v9a9 9.5 0 0 1-18 0z' fill='#fbe3c8'/>",
      "<path d='M45.5 46.5v1M54.5 46.5v1' stroke-width='1.7'/>",
      "<path d='M50 47l-1 3.5h1.5' fill='none' stroke-width='.5'/>",
      "<path d='M47 53.5q3 1.8 6 0' fill='none'/>",
      "<path d='M55 34q5-9 15-6-3 7-13 8z' fill='#fff'/>",
      "<path d='M36 39q-1-8 13-8t15 8z' fill='{trim}'/>",
      "<path d='M38 38h24v3.5H38z' fill='#e3b04b'/>"
    ],
    "12": [
      "<path d='M40 38q-8 10-6 23h32q2-13-6-23z' fill='#b9742f'/>",
      "<path d='M24 70q2-8 17-11h18q15 3 17 11z' fill='{robe}'/>",
      "<path d='M38 60l12 10 12-10-3-1H41z' fill='{trim}'/>",
      "<path d='M46 55v3l-4 1q8 9 16 0l-4-1v-3z' fill='#fbe3c8'/>",
      "<path d='M41 40h18v9a9 9.5 0 0 1-18 0z' fill='#fbe3c8'/>",
      "<path d='M41 46q6-2 9-6 3 4 9 6v-7H41z' fill='#b9742f'/>",
      "<path d='M45.5 46.5v1M54.5 46.5v1' stroke-width='1.7'/>",
      "<path d='M50 47l-1 3.5h1.5' fill='none' stroke-width='.5'/>",
      "<path d='M47.5 53.5q2.5 2.5 5 0z' fill='#c41e2f' stroke='#c41e2f'/>",
      "<path d='M40 39l-2-8 7 3 5-6 5 6 7-3-2 8z' fill='#e3b04b'/>",
      "<circle cx='50' cy='35.5' r='1.4' fill='{trim}'/>",
      "<path d='M73 66q3-9 3-19' fill='none' stroke='#2d7a4d' stroke-width='1.3'/>",
      "<path d='M76 48q-7-2-5-11l3 3 2-4 2 4 3-3q2 9-5 11z' fill='{trim}'/>"
    ],
    "13": [
      "<path d='M74 62V32l2-4 2 4v30z' fill='#cfd6de'/>",
      "<path d='M22 70q2-10 19-13h18q17 3 19 13z' fill='{robe}'/>",
      "<path d='M70 59h12v3H70z' fill='#e3b04b'/>",
      "<path d='M33 60l8 10h18l8-10-8-3H41z' fill='#fff'/>",
      "<path d='M38 61v2M42 65v2M62 61v2M58 65v2' fill='none' stroke-width='1.3'/>",
      "<path d='M45 62h10v8H45z' fill='{trim}'/>",
      "<path d='M39 39q-5 10-2 16h26q3-6-2-16z' fill='#d9d9dc'/>",
      "<path d='M41 40h18v9a9 9.5 0 0 1-18 0z' fill='#fbe3c8'/>",
      "<path d='M41 49q0 12 9 17 9-5 9-17-3 4-9 3-6 1-9-3z' fill='#d9d9dc'/>",
      "<path d='M45.5 46.5v1M54.5 46.5v1' stroke-width='1.7'/>",
      "<path d='M50 47l-1 3.5h1.5' fill='none' stroke-width='.5'/>",
      "<path d='M44 55q4 0 6-2.5 2 2.5 6 2.5M43.5 44.5h4M52.5 44.5h4' fill='none'/>",
      "<path d='M39 41l-2-12 7 5 6-7 6 7 7-5-2 12z' fill='#e3b04b'/>",
      "<path d='M38.5 38h23l-.5 3H39z' fill='{trim}'/>"
    ]
  },
  back: [
    "<rect x='.5' y='.5' width='99' height='139' rx='8' fill='#fffefa' stroke='#a9a79e'/>",
    "<rect x='5' y='5' width='90' height='130' rx='5' fill='#8f2433'/>",
    "<rect x='9' y='9' width='82' height='122' rx='3' fill='none' stroke='#e3b04b'/>",
    "<path d='M20 20V121M35 20V121M50 20V121M65 20V121M80 20V121' stroke='#b8505a' stroke-width='6' stroke-linecap='round' stroke-dasharray='0 12.5'/>",
    "<path d='M50 36l31 34-31 34-31-34z' fill='#741b28' stroke='#e3b04b' stroke-width='1.4'/>",
    "<path d='M39 76l-3-16 8 6 6-10 6 10 8-6-3 16zM39 78h22v3H39z' fill='#e3b04b'/>"
  ]
};

// src/table/art.ts
var suits = cards_default.suits;
var pips = cards_default.pips;
var figures = cards_default.figures;
function picture(body) {
  const svg = `<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 100 140">${body}</svg>`;
  return `<img alt="" src="data:image/svg+xml,${encodeURIComponent(svg)}">`;
}
var BACK = picture(cards_default.back.join(""));
function inkOf(card) {
  return suits[splitCard(card).suit]?.ink ?? "";
}
function face(card, words) {
  const { rank, suit } = splitCard(card);
  if (!suits[suit] || !(pips[rank] ?? figures[rank])) return "";
  const figure = figures[rank]?.join("");
  const centre = figure ? cards_default.court.join("").replaceAll("{figure}", figure) : (pips[rank] ?? []).map((place) => cards_default.pip.replace("{place}", place)).join("");
  const values = { ...suits[suit], index: words.say(`rank.${rank}`) };
  const template = cards_default.face.join("").replace("{centre}", centre);
  return picture(template.replace(/\{(\w+)\}/g, (_2, name) => values[name] ?? ""));
}

// src/table/board.ts
function board(context, cards, overlay) {
  const { state, geometry, words } = context;
  return b`<div class="st-board" role="group" aria-label=${words.say("spoken.board")}
    style="height:${geometry.height}px;--label:${geometry.label}px">
    <div aria-hidden="true">${markings(context)}</div>
    ${cards}
    <div aria-hidden="true">${target(context)}${ghost(context)}</div>
    ${button2(context, { kind: "stock", index: 0 }, geometry.stock, words.say("table.space"))}
    ${button2(context, { kind: "waiting", index: 0 }, geometry.waiting, "G")}
    ${geometry.lanes.map((lane, index) => {
    const top = geometry.piles[index]?.at(-1);
    return b`${button2(context, { kind: "lane", index }, lane)}
        ${top ? button2(context, { kind: "top", index }, top, BUILD_KEYS[index]) : A}`;
  })}
    ${state.foundations.map(
    (_2, index) => button2(context, { kind: "foundation", index }, geometry.foundations[index])
  )}
    ${overlay}
  </div>`;
}
function markings(context) {
  const { state, geometry, words } = context;
  const { stock, waiting, label } = geometry;
  const playing = state.status === "playing";
  const hand = b`
    <div class="st-label st-count" style=${boxStyle({ ...stock, y: stock.y - label, height: label })}>
      ${state.stock}
    </div>
    <div class="st-slot" style=${boxStyle(waiting)}></div>
    <div class="st-slot st-stock" style="${boxStyle(stock)};--thickness:${Math.ceil(state.stock / 13)}px"
      ?data-empty=${!state.stock}>${state.stock ? o2(BACK) : A}</div>`;
  return b`${playing ? hand : A}
    ${geometry.foundations.map(
    (box) => b`<div class="st-slot" style=${boxStyle(box)} data-sign=${words.say("rank.1")}></div>`
  )}
    ${geometry.lanes.map(
    (lane, pile) => b`
        <div class="st-lane" style=${boxStyle(lane)}></div>
        <div class="st-label" style=${boxStyle({ ...lane, height: label })}>
          ${pile}${pileChance(context, pile) ?? keyCap(PLACE_KEYS[pile])}
        </div>
        ${state.piles[pile]?.length ? A : b`<div class="st-slot" style=${boxStyle(geometry.next[pile])}></div>`}`
  )}`;
}
function target({ state, geometry }) {
  const advised = state.coach?.hint?.move ?? state.plan?.move;
  const pile = state.moves.find(({ move, kind }) => kind === "place" && move === advised)?.pile;
  const [lane, next] = [geometry.lanes[pile ?? -1], geometry.next[pile ?? -1]];
  if (!lane || !next) return A;
  const top = geometry.piles[pile ?? -1]?.at(-1);
  const y2 = top ? top.y + top.height + 6 : next.y;
  const height = Math.min(next.height, lane.y + lane.height - y2 - 2);
  return b`<div class="st-target" style=${boxStyle({ ...next, y: y2, height })}></div>`;
}
function ghost({ state, geometry, words, local }) {
  const move = local.pointed && moveAt(state, local.pointed);
  const box = move?.kind === "place" && geometry.next[move.pile ?? 0];
  if (!move?.card || !box) return A;
  const count = move.buries?.length;
  return b`<div class="st-ghost" style=${boxStyle(box)}>
    ${o2(face(move.card, words))}
    <div>
      ${count ? b`<span>${words.say("table.buries", { count })}</span>` : A}
      ${state.deadlines ? b`<span data-deadline>${words.say("table.deadline", { place: move.deadline ?? 0 })}</span>` : A}
    </div>
  </div>`;
}
function button2(context, spot, box, key) {
  const { state, local } = context;
  const lit = Boolean(buildOf(state, cardOn(state, spot)));
  const takes = (move) => spot.kind === "foundation" && move?.foundation === spot.index;
  const drawable = spot.kind === "stock" && state.moves.some(({ kind }) => kind === "draw");
  const advised = spotName(spot) === spotOfMove(state.coach?.hint?.move ?? state.plan?.move);
  const silent = spot.kind === "top" && !lit || isUnderTheResult(state, spot);
  return b`<button type="button" class="st-spot" data-spot=${spotName(spot)} style=${boxStyle(box)}
    ?data-advised=${advised} ?data-lit=${lit} ?data-open=${state.moves.some(takes)}
    ?data-aimed=${takes(local.pointed && moveAt(state, local.pointed) || void 0)}
    tabindex=${silent ? -1 : 0} aria-hidden=${silent ? "true" : A}
    aria-label=${describeSpot(context, spot)}>${lit || drawable ? keyCap(key) : A}</button>`;
}
function isUnderTheResult({ status }, { kind }) {
  if (status === "playing") return false;
  return kind === "stock" || kind === "waiting" || kind === "lane" && status === "won";
}
function pileChance({ state, words }, pile) {
  const chance = state.coach?.hint?.piles[pile];
  return chance && b`<span class="st-pile-chance">${words.chance(chance)}</span>`;
}
function keyCap(key) {
  return key ? b`<kbd class="st-key" aria-hidden="true" data-key=${key}></kbd>` : A;
}

// src/table/cards.ts
var FLYING_DEPTH = 100;
var HELD_DEPTH = 250;
var FLIGHT_MS = 260;
var STAGGER_MS = 70;
var LONGEST_STAGGER_MS = 900;
var CardNode = class {
  element = document.createElement("div");
  place = "";
  landsAt = 0;
  held = false;
  painted = "";
  shown = "";
  constructor(layer) {
    this.element.innerHTML = `<div class="st-back">${BACK}</div><div class="st-face"></div>`;
    layer.append(this.element);
  }
  paint(card, words) {
    if (this.painted === card + words.language) return;
    this.painted = card + words.language;
    const front = this.element.lastElementChild;
    this.element.dataset.card = card;
    front.innerHTML = face(card, words);
    front.dataset.index = words.say(`rank.${splitCard(card).rank}`);
    front.style.color = inkOf(card);
  }
  label(deadline) {
    const { dataset } = this.element;
    const place = deadline ? String(deadline.place) : "";
    if ((dataset.deadline ?? "") !== place) dataset.deadline = place;
    this.element.toggleAttribute("data-due", Boolean(deadline?.due));
  }
  /** Most cards have not changed, and are left untouched. */
  show({ place, slot, depth }, marks = []) {
    const { element, held } = this;
    const classes = [
      "st-card",
      ...marks,
      slot.chip ? "st-chip" : "",
      held ? "st-dragged" : ""
    ].join(" ");
    const wanted = JSON.stringify([place, slot, depth, classes]);
    if (wanted === this.shown) return;
    this.shown = wanted;
    this.place = element.dataset.place = place;
    element.className = classes;
    Object.assign(element.style, {
      transform: `translate(${slot.x}px, ${slot.y}px)`,
      width: `${slot.width}px`,
      height: `${slot.height}px`,
      zIndex: held ? HELD_DEPTH : depth + 1
    });
  }
};
var Cards = class {
  layer = document.createElement("div");
  nodes = /* @__PURE__ */ new Map();
  cardWidth = 0;
  constructor() {
    this.layer.className = "st-cards";
    this.layer.setAttribute("aria-hidden", "true");
  }
  draw(context, animate) {
    const { state, geometry, words } = context;
    const seats = seating(context);
    const inStock = { place: "stock", slot: geometry.stock, depth: 0 };
    const gliding = animate && this.cardWidth === geometry.stock.width;
    this.cardWidth = geometry.stock.width;
    this.layer.classList.toggle("st-still", !gliding);
    this.layer.style.setProperty("--card-width", `${this.cardWidth}px`);
    this.provideNodes(seats, inStock);
    const rising = state.foundations.flat().filter((card) => !this.nodes.get(card)?.place.startsWith("foundation")).sort((a2, b2) => Number.parseInt(a2, 10) - Number.parseInt(b2, 10));
    const stagger = Math.min(STAGGER_MS, LONGEST_STAGGER_MS / rising.length);
    const marks = Object.entries(marksOf(context));
    const now = performance.now();
    const landing = /* @__PURE__ */ new Set();
    for (const [card, seat] of seats) {
      const node = this.nodes.get(card);
      if (gliding && node.place !== seat.place) {
        const delay = Math.max(0, rising.indexOf(card)) * stagger;
        node.element.style.transitionDelay = delay ? `${delay}ms` : "";
        node.landsAt = now + delay + FLIGHT_MS;
      }
      if (node.landsAt > now) landing.add(seat.place);
      const depth = seat.depth + (landing.has(seat.place) ? FLYING_DEPTH : 0);
      const own = marks.filter(([, cards]) => cards.includes(card)).map(([name]) => name);
      node.paint(card, words);
      node.label(state.deadlines?.[card]);
      node.show({ ...seat, depth }, own);
    }
    for (const [card, node] of this.nodes) {
      if (seats.has(card)) continue;
      node.element.style.transitionDelay = "";
      node.label(void 0);
      node.show(inStock);
    }
  }
  /** Hold a card this far from its place, or with no offset let it go. Draw afterwards. */
  drag(card, offset) {
    const node = this.nodes.get(card);
    if (!node) return;
    node.held = Boolean(offset);
    node.element.style.translate = offset ? `${offset.x}px ${offset.y}px` : "";
  }
  /**
   * One blank card always lies ready in the stock, and may already be on its way out. The next
   * card drawn takes over its node. Only further new cards need the page laid out there and then.
   */
  provideNodes(seats, inStock) {
    const { nodes } = this;
    const drawn = [...seats.keys()].filter(
      (card) => (nodes.get(card)?.place ?? "stock") === "stock"
    );
    const [first] = drawn;
    const blank = nodes.get(UNKNOWN_CARD);
    if (first && blank && !seats.has(UNKNOWN_CARD)) {
      nodes.get(first)?.element.remove();
      nodes.set(first, blank).delete(UNKNOWN_CARD);
    }
    const missing = drawn.filter((card) => !nodes.has(card));
    for (const card of new Set(nodes.has(UNKNOWN_CARD) ? missing : [...missing, UNKNOWN_CARD])) {
      const node = new CardNode(this.layer);
      node.show(inStock);
      nodes.set(card, node);
    }
    if (missing.length) this.layer.getBoundingClientRect();
  }
};
function seating({ state, geometry }) {
  const seats = /* @__PURE__ */ new Map();
  const add = (card, place, slot, depth) => slot && seats.set(card, { place, slot, depth });
  state.foundations.forEach((cards, index) => {
    for (const [at, card] of cards.entries()) {
      add(card, `foundation-${index}`, geometry.foundations[index], at + 1);
    }
  });
  state.piles.forEach((cards, pile) => {
    for (const [at, card] of cards.entries()) {
      add(card, `pile-${pile}`, geometry.piles[pile]?.[at], at + 1);
    }
  });
  if (state.card) add(state.card, "waiting", geometry.waiting, 1);
  return seats;
}
function sentenceOnShow({ coach: coach2, at, settings }, { studied }) {
  const review = settings.panel === "history" && typeof coach2?.review === "object" && coach2.review;
  const mistake = review && !review.strayed ? review.marks.find((each) => each.at === at) : void 0;
  return studied ?? coach2?.hint?.says ?? mistake?.reason ?? coach2?.knot;
}
function marksOf({ state, local }) {
  const { pointed, reading } = local;
  const showing = [state.card, ...state.piles.map((cards) => cards.at(-1))];
  return {
    "st-lit": showing.filter((card) => buildOf(state, card)),
    "st-buried": state.buried,
    "st-covered": state.foundations.flatMap((cards) => cards.slice(0, -1)),
    "st-threatened": pointed && moveAt(state, pointed)?.buries || [],
    "st-named": cardsIn(sentenceOnShow(state, local)),
    "st-marked": [
      ...pointed?.kind === "foundation" && state.wanted[pointed.index] || [],
      reading && state.piles[reading.pile]?.at(-1 - reading.depth)
    ]
  };
}

// src/view.ts
var USUAL = { width: 595, fontSize: 14 };
var View = class {
  constructor(link, host) {
    this.link = link;
    this.autoplay = new Autoplay(link, () => this.draw());
    const { root } = this;
    const { signal } = this.closing;
    root.className = "st";
    root.tabIndex = -1;
    root.setAttribute("role", "application");
    this.speaker.className = "st-speaker";
    this.speaker.setAttribute("role", "status");
    host.append(root);
    const pointer = new Pointer(this, this.cards);
    pointer.listen(signal);
    listenToKeys(this, pointer, signal);
    for (const name of ["storage", WRITTEN]) {
      addEventListener(name, () => this.showsKeptGames() && this.draw(), { signal });
    }
    root.addEventListener("focusin", (event) => this.leaveMenu(event.target), { signal });
    root.addEventListener("focusout", (event) => this.leaveMenu(event.relatedTarget), { signal });
    signal.addEventListener(
      "abort",
      link.subscribe(() => this.draw())
    );
    this.sizes.observe(root);
    this.draw(false);
  }
  link;
  root = document.createElement("div");
  local = {
    menu: null,
    forgetting: false,
    pointed: null,
    studied: null,
    reading: null,
    copied: null,
    handedIn: null,
    renaming: "no"
  };
  autoplay;
  // Set by `draw`, before anything can be shown or clicked.
  state;
  words;
  geometry;
  cards = new Cards();
  speaker = document.createElement("div");
  closing = new AbortController();
  sizes = new ResizeObserver(() => requestAnimationFrame(() => this.resize()));
  size = USUAL;
  announced;
  opened;
  drawing = false;
  close() {
    this.closing.abort();
    this.sizes.disconnect();
    this.autoplay.stop();
    this.root.remove();
  }
  change(local) {
    Object.assign(this.local, local);
    if (!this.local.menu) this.local.forgetting = false;
    this.draw();
  }
  announce(text) {
    this.speaker.replaceChildren(Object.assign(document.createElement("p"), { textContent: text }));
  }
  draw(animate = true) {
    const { root, link } = this;
    const state = link.predicted;
    if (!state || this.closing.signal.aborted) return;
    const focused = root.querySelector(":focus");
    this.state = state;
    this.words = new Words(pickLanguage(state.settings.language, navigator.languages));
    this.geometry = measure(this.size.width, this.size.fontSize / USUAL.fontSize, state);
    this.noteNews();
    this.autoplay.review(state);
    if (root.lang !== this.words.language) root.lang = this.words.language;
    root.setAttribute("aria-label", this.words.say("table.name"));
    root.toggleAttribute("data-strategy", Boolean(state.plan));
    root.toggleAttribute("data-narrow", this.geometry.narrow);
    Object.assign(root.dataset, {
      status: state.status,
      kernel: link.kernel,
      pending: link.pending
    });
    this.drawing = true;
    D(this.template(), root);
    this.cards.draw(this, animate);
    this.keepFocus(focused);
    this.bringIntoSight();
    this.drawing = false;
  }
  template() {
    const thumb = this.geometry.narrow ? b`<div class="st-thumb" style=${boxStyle(this.geometry.thumb)}>${mainButtons(this)}</div>` : A;
    const overlay = this.state.status === "playing" ? [thumb, finishOnStock(this)] : result(this);
    return b`<div class="st-felt">
        ${assignmentStrip(this)} ${toolbar(this)} ${board(this, this.cards.layer, overlay)}
        ${nameCard(this)} ${strategyStrip(this)} ${footer(this)} ${handInNotice(this)} ${recordNotice(this)}
      </div>
      ${drawer(this)} ${this.speaker}`;
  }
  /** Announces what Python has confirmed since last time, and forgets what that outdates. */
  noteNews() {
    const [before, now] = [this.announced, this.link.confirmed];
    if (this.link.pending || !now || before === now) return;
    this.announced = now;
    const moved = before && before.epoch !== now.epoch;
    if (moved) Object.assign(this.local, { reading: null, studied: null });
    const { copied } = this.local;
    if (moved || copied?.done && copied.sent !== this.link.sent) this.local.copied = null;
    if (!before || !this.root.matches(":focus-within")) return;
    const { refusal } = this.link;
    if (refusal && refusal.seq !== before.refusal?.seq)
      this.announce(this.words.spoken.sentence(refusal.says));
    else this.announce((moved ? describeChange : describeHelp)(before, now, this.words));
  }
  /** Keys would go to the notebook if the focused button vanished and took the focus with it. */
  keepFocus(focused) {
    if (!focused || focused.isConnected && !focused.hasAttribute("aria-hidden")) return;
    const stock = this.root.querySelector("[data-spot=stock-0]:not([aria-hidden])");
    (stock ?? this.root).focus({ preventScroll: true });
  }
  /** A drawer, a notice or the ending's buttons may open under the table, past the window's edge. */
  bringIntoSight() {
    const before = this.opened;
    const panel = this.state.settings.panel ?? null;
    this.opened = {
      ".st-ending": this.state.status !== "playing",
      ".st-drawer": panel,
      ".st-notice": this.local.copied,
      ".st-hand-in": this.local.handedIn,
      ".st-menu": this.local.menu,
      ".st-forget": this.local.forgetting
    };
    if (!before || !this.root.matches(":focus-within")) return;
    for (const [selector, now] of Object.entries(this.opened)) {
      if (now && now !== before[selector]) {
        this.root.querySelector(selector)?.scrollIntoView({ block: "nearest" });
      }
    }
  }
  showsKeptGames() {
    return this.local.menu === "deal" || Boolean(this.link.confirmed?.untouched);
  }
  leaveMenu(target2) {
    const { menu: menu2, reading } = this.local;
    if (this.drawing || !(menu2 || reading)) return;
    const inside = target2 === this.root || target2?.closest(`[data-menu=${menu2}]`);
    this.change({ menu: inside ? menu2 : null, reading: null });
  }
  resize() {
    const width = this.root.querySelector(".st-felt")?.clientWidth ?? Math.min(this.root.clientWidth, USUAL.width);
    const fontSize = Number.parseFloat(getComputedStyle(this.root).fontSize);
    if (!width || width === this.size.width && fontSize === this.size.fontSize) return;
    this.size = { width, fontSize };
    this.draw(false);
  }
};

// src/index.ts
var src_default = () => {
  const link = new Link();
  return {
    initialize: ({ model }) => link.connect(model),
    render: ({ el }) => {
      if (el.classList.contains("jupyter-widgets-disconnected")) link.lose();
      const view = new View(link, el);
      return () => view.close();
    }
  };
};
export {
  src_default as default
};
/*! Bundled license information:

lit-html/lit-html.js:
lit-html/directive.js:
lit-html/directives/unsafe-html.js:
  (**
   * @license
   * Copyright 2017 Google LLC
   * SPDX-License-Identifier: BSD-3-Clause
   *)

lit-html/directive-helpers.js:
lit-html/directives/live.js:
  (**
   * @license
   * Copyright 2020 Google LLC
   * SPDX-License-Identifier: BSD-3-Clause
   *)
*/
