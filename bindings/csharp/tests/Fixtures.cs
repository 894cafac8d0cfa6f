using System;
using System.Collections.Generic;
using Gridwave;

/// <summary>Maps and assertions that the tests share.</summary>
internal static class Fixtures
{
    /// <summary>One corridor from (0, 0) to the far corner, when the side is 1 more than a multiple of 4.</summary>
    internal static byte[,] Serpentine(int side)
    {
        var rows = new byte[side, side];
        for (int y = 1; y < side; y += 2)
        {
            int gap = y % 4 == 1 ? side - 1 : 0;
            for (int x = 0; x < side; x++)
            {
                rows[y, x] = (byte)(x == gap ? 0 : 1);
            }
        }
        return rows;
    }

    internal static int SerpentineLength(int side) => (side + 1) / 2 * side + side / 2;

    internal static void Equal<T>(T wanted, T actual)
    {
        if (!EqualityComparer<T>.Default.Equals(wanted, actual))
        {
            throw new Exception($"wanted {wanted}, got {actual}");
        }
    }

    internal static T Throws<T>(string cause, Action call) where T : Exception
    {
        try
        {
            call();
        }
        catch (T exception) when (exception.Message.Contains(cause))
        {
            return exception;
        }
        throw new Exception($"wanted {typeof(T)} with \"{cause}\"");
    }
}
