/** Time so far, as "1:07". The server writes it first, and the browser keeps it going. */
export function clock(ms: number): string {
  const seconds = Math.max(0, Math.floor(ms / 1000)) || 0;
  return `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, '0')}`;
}
