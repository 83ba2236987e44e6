// A summary as a picture for a chat. It is drawn here, where there are letters for every name.

const WIDTH = 1080;
const MARGIN = 64;
const GAP = 28;
const COLOURS = { felt: "#1b4636", paper: "#f6edd8", ink: "#241a12", gold: "#ecbb55", brown: "#7a4d00" };
const RULE = "#c4b696";
const STYLES = {
  title: { font: "700 64px Palatino, Georgia, serif", height: 78, colour: COLOURS.paper },
  subtitle: { font: "38px system-ui, sans-serif", height: 52, colour: COLOURS.gold },
  heading: { font: "700 42px system-ui, sans-serif", height: 62, colour: COLOURS.brown },
  label: { font: "40px system-ui, sans-serif", height: 52, colour: COLOURS.ink },
  value: { font: "700 40px system-ui, sans-serif", height: 52, colour: COLOURS.ink },
};

// Breaks between words where it can, and else between letters.
function wrapped(pen, text, room) {
  const fits = (line) => pen.measureText(line).width <= room;
  const lines = [""];
  for (const word of text.split(/( )/)) {
    for (const piece of fits(word) ? [word] : word) {
      if (fits(lines[lines.length - 1] + piece)) lines[lines.length - 1] += piece;
      else lines.push(piece.trimStart());
    }
  }
  return lines;
}

// Returns the picture's height. It is run once to measure, and again to draw.
function paint(pen, { title, subtitle, listings }) {
  const write = (style, text, x, y, room) => {
    Object.assign(pen, { font: style.font, fillStyle: style.colour, textBaseline: "middle" });
    const lines = wrapped(pen, text, room);
    for (const [index, line] of lines.entries()) pen.fillText(line, x, y + (index + 0.5) * style.height);
    return y + lines.length * style.height;
  };
  const fill = (colour, ...box) => {
    pen.fillStyle = colour;
    pen.fillRect(...box);
  };
  const widthOf = (style, text) => Object.assign(pen, { font: style.font }).measureText(text).width;
  const room = WIDTH - 2 * MARGIN;

  fill(COLOURS.felt, 0, 0, WIDTH, pen.canvas.height);
  let y = write(STYLES.title, title, MARGIN, MARGIN, room);
  y = write(STYLES.subtitle, subtitle, MARGIN, y, room) + MARGIN;
  fill(COLOURS.paper, 0, y, WIDTH, pen.canvas.height);
  for (const { heading, lines } of listings) {
    y = write(STYLES.heading, heading, MARGIN, y + GAP, room);
    const indent = Math.max(
      0,
      ...lines.map(({ rank }) => (rank ? widthOf(STYLES.label, `${rank}. `) + 8 : 0)),
    );
    for (const { rank, label, value } of lines) {
      const taken = widthOf(STYLES.value, value);
      y += 10;
      if (rank) write(STYLES.label, `${rank}.`, MARGIN, y, room);
      write(STYLES.value, value, WIDTH - MARGIN - taken, y, room);
      y = write(STYLES.label, label, MARGIN + indent, y, room - indent - taken - GAP) + 10;
      fill(RULE, MARGIN, y, room, 2);
    }
  }
  return y + MARGIN;
}

// A PNG, as a data address.
export function pictureOf(summary) {
  const canvas = Object.assign(document.createElement("canvas"), { width: WIDTH, height: 1 });
  const pen = canvas.getContext("2d");
  canvas.height = paint(pen, summary);
  paint(pen, summary);
  return canvas.toDataURL("image/png");
}
