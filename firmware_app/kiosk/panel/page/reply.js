// A reply as elements. Words only ever become text nodes, never markup.
export function element(tag, className, ...children) {
  const made = document.createElement(tag);
  made.className = className;
  made.append(...children.filter(Boolean));
  return made;
}

export function replyElements(reply, send) {
  const [best, ...runnersUp] = reply.evidence ?? [];
  const cards = [card(reply, reply.detail || best?.sentence, reply.marked, reply.kind === "answer")];
  // What was read but not given as the answer is listed too, so that a refusal can be understood.
  for (const each of reply.kind === "answer" ? runnersUp : reply.evidence ?? []) {
    cards.push(card({ ...each, answer: `${cards.length + 1}. ${each.answer}` }, each.sentence, each.answer, true));
  }
  const offers = reply.choices.map((label, index) => offer(label, () => send({ do: "choose", index })));
  if (reply.suggestion) {
    offers.push(offer(`Try: ${reply.suggestion}`, () => send({ do: "ask", text: reply.suggestion })));
  }
  return [
    element("p", "quiet", reply.heard && `“${reply.heard}”`),
    element("ol", reply.urgent ? "urgent" : reply.kind, ...cards),
    element("div", "offers", ...offers),
  ];
}

function card({ answer, source, confidence }, sentence, marked, rated) {
  const sureness = rated && `${Math.round(100 * confidence)}% sure`;
  return element("li", "card",
    element("h2", "", answer),
    sentence && element("p", "", ...highlighted(sentence, marked)),
    (source || rated) && element("p", "quiet credit", element("span", "", source), element("span", "", sureness)));
}

function highlighted(sentence, marked) {
  const start = marked ? sentence.indexOf(marked) : -1;
  if (start < 0) return [sentence];
  return [sentence.slice(0, start), element("mark", "", marked), sentence.slice(start + marked.length)];
}

function offer(label, onclick) {
  return Object.assign(element("button", "", label), { onclick });
}
