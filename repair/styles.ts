// Declarations, wherever they stand: in a style sheet, an attribute or a script.
/** What is pinned to the screen loses whatever lies beside it, too. */
const CLIP = /\boverflow(-?x)?["']?\s*[:=]\s*["']?(hidden|clip)|\bposition\s*:\s*fixed/gi;
const SIZING =
  /\b((min|max)?-?width|inline-size|flex|grid|gap|display|position|left|right|inset|margin|padding|box-?sizing|font-?size|white-?space|word-?(break|wrap)|overflow-?wrap|text-?overflow|table-?layout|transform|aspect-?ratio)[\w-]{0,30}\s*[:=]\s*["']?[^;{}"'<>\n]{1,100}|\boverflow(-?x)?\s*:\s*(auto|scroll)|<w?br\b/gi;
/** A width on the page itself narrows nothing that sticks out of it. */
const PAGE_WIDTH = /(?<=\b(html|body)\s{0,9}\{[^{}]{0,300})(max-)?width\s*:\s*100(%|vw)/gi;
const STYLE = /[{;]\s*[a-z-]+\s*:(?=[^;{}]*[;}])|\bstyle\s*[.=[]|\.animate\(/g;

export function countClips(text: string): number {
  return text.match(CLIP)?.length ?? 0;
}

/** Equal for two texts that give everything the same size and place. */
export function sizingOf(text: string): string {
  const declarations = text.replace(PAGE_WIDTH, '').replace(CLIP, '').match(SIZING) ?? [];
  return declarations
    .map((declaration) => declaration.replace(/\s/g, ''))
    .sort()
    .join();
}

/** The declarations of the style sheets, and the places where markup or a script sets a style. */
export function countStyles(text: string): number {
  return text.match(STYLE)?.length ?? 0;
}
