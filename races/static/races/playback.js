// A race's frames, unpacked so that any moment can be shown at once.

/** Each moment holds every car's state. A car's `path` is the one that it drove in frame `movedAt`. */
export function unpack(frames) {
  let moment = { cars: [], debris: [] };
  return frames.map(({ cars: changed, debris = [], swept, ...rest }, index) => {
    const cars = [...moment.cars];
    for (const [car, path, heading, lap, gear, panel] of changed) {
      cars[car] = { path, heading, lap, gear, panel: { ...cars[car]?.panel, ...panel }, movedAt: index };
    }
    moment = { ...moment, ...rest, cars, debris: swept ? debris : [...moment.debris, ...debris] };
    return moment;
  });
}

/** The last frame of the turn that follows frame `index`. */
export function endOfNextTurn(moments, index) {
  let end = index + 1;
  while (moments[end + 1]?.turn === moments[index + 1].turn) end += 1;
  return end;
}

/** Every point that a car passes from one frame to a later one, starting where it stood. */
export function route(moments, car, from, to) {
  const points = moments[from].cars[car].path.slice(-1);
  for (let index = from + 1; index <= to; index += 1) {
    const { path, movedAt } = moments[index].cars[car];
    if (movedAt === index) points.push(...path.filter((point) => `${point}` !== `${points.at(-1)}`));
  }
  return points;
}

/** Where a car is, and which way it points, a `share` of the way along a route of two points or more. */
export function along(points, share) {
  const distance = share * (points.length - 1);
  const leg = Math.min(Math.floor(distance), points.length - 2);
  const [[x0, y0], [x1, y1]] = [points[leg], points[leg + 1]];
  const part = distance - leg;
  return { x: x0 + (x1 - x0) * part, y: y0 + (y1 - y0) * part, heading: (Math.atan2(y1 - y0, x1 - x0) * 180) / Math.PI };
}
