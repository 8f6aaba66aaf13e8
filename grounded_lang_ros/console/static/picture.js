// The camera's picture, which may be smaller than the frame that the objects were found in.

import { byId } from "./dom.js";

const canvas = byId("picture");
export let frameSize = [canvas.width, canvas.height];

export function showPicture(picture, size) {
  if (picture) drawPicture(picture);
  frameSize = size ?? frameSize;
}

/** Copy a square around an object from the picture. */
export function drawCrop(target, [x, y, width, height]) {
  const scale = canvas.width / frameSize[0];
  const side = Math.max(width, height) * 1.2;
  const square = [x + (width - side) / 2, y + (height - side) / 2, side, side].map((length) => length * scale);
  const context = target.getContext("2d");
  context.clearRect(0, 0, target.width, target.height);
  context.drawImage(canvas, ...square, 0, 0, target.width, target.height);
}

function drawPicture(picture) {
  if (canvas.width !== picture.width || canvas.height !== picture.height) {
    [canvas.width, canvas.height] = [picture.width, picture.height];
  }
  canvas.getContext("2d").drawImage(picture, 0, 0);
}
