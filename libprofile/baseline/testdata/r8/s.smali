.class public Ls;
.super Ljava/lang/Object;

.field public final synthetic id:I

.method public constructor <init>(I)V
    .registers 4
    iput p1, p0, Ls;->id:I
    invoke-direct {p0}, Ljava/lang/Object;-><init>()V
    return-void
.end method

.method public constructor <init>(II)V
    .registers 4
    iput p1, p0, Ls;->id:I
    invoke-direct {p0}, Ljava/lang/Object;-><init>()V
    return-void
.end method
