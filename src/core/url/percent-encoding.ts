export const percentEncodeByte = (byte: number): string => `%${byte.toString(16).toUpperCase().padStart(2, '0')}`;
