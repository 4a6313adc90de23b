using System;
using static Waystar.Native;

namespace Waystar;

/// <summary>What a search found. Pass it as <c>into</c> to the next query, and that makes no garbage.</summary>
public sealed class Result<TPlace> where TPlace : unmanaged
{
    Items<TPlace> path;
    Items<Cell> waypoints;
    Items<int> links, arcs;

    public Status Status { get; private set; } = Status.Stopped;

    /// <summary>Why there is no whole path: "disconnected", "start-blocked", "budget" and so on.</summary>
    public string? Reason { get; private set; }

    /// <summary>Infinity where there is no path.</summary>
    public double Cost { get; private set; } = double.PositiveInfinity;

    public double SmoothedCost { get; private set; } = double.PositiveInfinity;
    public bool IsOptimal { get; private set; }
    public bool IsSnapped { get; private set; }
    public ulong Expanded { get; private set; }

    /// <summary>Both ends included. It is overwritten when this result is used again.</summary>
    public ReadOnlySpan<TPlace> Path => path.Span;

    /// <summary>The ends of the straight lines of a path that was smoothed.</summary>
    public ReadOnlySpan<Cell> Waypoints => waypoints.Span;

    /// <summary>The places in the path that a link leads to.</summary>
    public ReadOnlySpan<int> Links => links.Span;

    /// <summary>In a graph, the arcs between the nodes.</summary>
    public ReadOnlySpan<int> Arcs => arcs.Span;

    /// <summary>Copies a result of C and frees it, which unlike a safe handle needs no new object.</summary>
    internal static Result<TPlace> Take(IntPtr result, Result<TPlace>? into)
    {
        try
        {
            into ??= new();
            into.Read(result);
            return into;
        }
        finally { waystar_result_free(result); }
    }

    void Read(IntPtr result)
    {
        (Status, Reason) = (waystar_result_status(result), ReasonAt(waystar_result_reason(result)));
        (Cost, SmoothedCost) = (waystar_result_cost(result), waystar_result_smoothed_cost(result));
        (IsOptimal, IsSnapped) = (waystar_result_is_optimal(result), waystar_result_is_snapped(result));
        Expanded = waystar_result_expanded(result);
        var places = typeof(TPlace) == typeof(Cell) ? waystar_result_cells(result, out var length)
            : typeof(TPlace) == typeof(Voxel) ? waystar_result_voxels(result, out length)
            : typeof(TPlace) == typeof(Point) ? waystar_result_points(result, out length)
            : waystar_result_nodes(result, out length);
        View<TPlace>(places, length).CopyTo(path.Resize(length));
        View<Cell>(waystar_result_waypoints(result, out length), length).CopyTo(waypoints.Resize(length));
        Narrow(View<nuint>(waystar_result_links(result, out length), length), links.Resize(length));
        Narrow(View<nuint>(waystar_result_arcs(result, out length), length), arcs.Resize(length));
    }

    static void Narrow(ReadOnlySpan<nuint> wide, Span<int> narrow)
    {
        for (var i = 0; i < wide.Length; i++) narrow[i] = (int)wide[i];
    }

    struct Items<T>
    {
        T[]? room;
        int length;

        public Span<T> Span => new(room, 0, length);

        public Span<T> Resize(nuint count)
        {
            length = (int)count;
            if (length > (room?.Length ?? 0)) room = new T[Math.Max(length, 2 * (room?.Length ?? 0))];
            return Span;
        }
    }
}

/// <summary>For each agent its cell at each tick, with no two colliding.</summary>
public sealed class AgentPlan
{
    internal AgentPlan(IntPtr plan, int agents)
    {
        try
        {
            (Status, Reason) = (waystar_plan_status(plan), ReasonAt(waystar_plan_reason(plan)));
            Paths = new Cell[Status == Status.Found ? agents : 0][];
            for (var agent = 0; agent < Paths.Length; agent++)
                Paths[agent] = View<Cell>(waystar_plan_path(plan, (nuint)agent, out var length), length).ToArray();
        }
        finally { waystar_plan_free(plan); }
    }

    public Status Status { get; }
    public string? Reason { get; }
    public Cell[][] Paths { get; }
}
