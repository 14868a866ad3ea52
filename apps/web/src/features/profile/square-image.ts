const side = 256;

/** The middle of a picture, small enough for an avatar, and with none of a photo's metadata. */
export async function squareImage(file: Blob): Promise<Blob> {
  const image = await createImageBitmap(file).catch(() => {
    throw new Error('An avatar must be a PNG, JPEG, WebP or GIF image');
  });
  const cut = Math.min(image.width, image.height);
  const [left, top] = [(image.width - cut) / 2, (image.height - cut) / 2];
  const canvas = new OffscreenCanvas(side, side);
  const context = canvas.getContext('2d') as OffscreenCanvasRenderingContext2D;
  context.imageSmoothingQuality = 'high';
  context.drawImage(image, left, top, cut, cut, 0, 0, side, side);
  image.close();
  return canvas.convertToBlob();
}
