import { limits } from '@guardianx/contracts';
import { BadRequestException, UnsupportedMediaTypeException } from '@nestjs/common';
import { imageDimensionsFromData } from 'image-dimensions';

/** Not SVG, which can hold scripts. */
const allowed = ['png', 'jpeg', 'webp', 'gif'];

/** Goes by content. It never decodes the pixels, so no image can attack a decoder here. */
export function imageTypeOf(bytes: Buffer): string {
  const image = imageDimensionsFromData(bytes);
  if (!image || !allowed.includes(image.type) || image.width * image.height === 0)
    throw new UnsupportedMediaTypeException('An avatar must be a PNG, JPEG, WebP or GIF image');
  if (Math.max(image.width, image.height) > limits.avatarPixelsAcross) {
    throw new BadRequestException(
      `An avatar may be at most ${limits.avatarPixelsAcross} pixels across, and this is ${image.width} by ${image.height}`,
    );
  }
  return image.type;
}
