import { html } from "./dom.js";

export function download(name: string, content: Blob): void {
  const url = URL.createObjectURL(content);
  html("a", { href: url, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(url), 60_000);
}

/** An SVG picture as a PNG of twice its size. */
export async function rasterize(svg: Blob): Promise<Blob> {
  const image = html("img", { src: URL.createObjectURL(svg) });
  await image.decode();
  const canvas = html("canvas", { width: 2 * image.width, height: 2 * image.height });
  canvas.getContext("2d")?.drawImage(image, 0, 0, canvas.width, canvas.height);
  URL.revokeObjectURL(image.src);
  return new Promise((resolve) => canvas.toBlob((png) => resolve(png as Blob)));
}
