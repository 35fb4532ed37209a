import type { Settings } from '../../core/model/settings.ts';

/** Returns the end time of the quiet hours that include `now`, in the local time zone, or null outside quiet hours. */
export function getQuietHoursEnd(quietHours: Settings['quietHours'], now: number): number | null {
  if (!quietHours) return null;
  const { startMinute, endMinute } = quietHours;
  const endDate = new Date(now);
  const minuteOfDay = endDate.getHours() * 60 + endDate.getMinutes();
  const isQuietTime =
    startMinute <= endMinute
      ? minuteOfDay >= startMinute && minuteOfDay < endMinute
      : minuteOfDay >= startMinute || minuteOfDay < endMinute;
  if (!isQuietTime) return null;
  if (minuteOfDay >= endMinute) endDate.setDate(endDate.getDate() + 1);
  // In the hour repeated by a daylight saving time change, the computed end can be earlier than `now`.
  return Math.max(endDate.setHours(0, endMinute, 0, 0), now + 1000);
}
