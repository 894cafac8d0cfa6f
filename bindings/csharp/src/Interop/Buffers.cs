#nullable enable
using System;

namespace Gridwave.Interop
{
    /// <summary>Arrays that are reused between calls.</summary>
    internal static class Buffers
    {
        /// <summary>
        /// Returns the array, replaced if it is shorter than this. Callers use the returned array and its own length,
        /// so they stay in bounds even if another thread wrongly shares the field.
        /// </summary>
        internal static T[] AtLeast<T>(ref T[] field, int length)
        {
            T[] array = field;
            if (array.Length < length)
            {
                array = new T[Math.Max(length, array.Length + array.Length / 2)];
                field = array;
            }
            return array;
        }
    }
}
