#nullable enable
using System;
using System.Runtime.InteropServices;

namespace Gridwave.Interop
{
    /// <summary>gw_rules.</summary>
    [StructLayout(LayoutKind.Sequential)]
    internal unsafe struct NativeRules
    {
        public int Size;
        public Moves Moves;
        public Diagonal Diagonal;
        public int AgentSize;
        public byte* Costs;
        public ushort* WideCosts;
        public CellBarrier* Barriers;
        public uint Wrap;
        public int AgentHeight;
    }

    /// <summary>gw_options.</summary>
    [StructLayout(LayoutKind.Sequential)]
    internal unsafe struct NativeOptions
    {
        public int Size;
        public int Profile;
        public uint Flags;
        public PathShape Shape;
        public double MaxCost;
        public int GoalRadius;
        public int OverlayStride;
        public byte* Overlay;
        public UIntPtr OverlayLength;
    }

    /// <summary>gw_index_options.</summary>
    [StructLayout(LayoutKind.Sequential)]
    internal struct NativeIndexOptions
    {
        public int Size;
        public int Profile;
        public IntPtr Allocator;
        public IntPtr Progress;
        public IntPtr User;
        public IndexEffort Effort;
        public uint Reserved;
    }

    /// <summary>gw_result.</summary>
    [StructLayout(LayoutKind.Sequential)]
    internal struct NativeResult
    {
        public int Length;
        public int Goal;
        public GridPoint End;
        public double Cost;
    }

    /// <summary>gw_answer.</summary>
    [StructLayout(LayoutKind.Sequential)]
    internal struct NativeAnswer
    {
        public int Status;
        public int Offset;
        public NativeResult Result;
    }
}
